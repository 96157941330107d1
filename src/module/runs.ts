import path from 'node:path';
import type { Attribute, Body } from '../hcl/syntax.ts';
import { walk } from '../hcl/tree.ts';
import { heavyLocals, outlineOf } from './dependencies.ts';
import { Evaluator } from './evaluator.ts';
import { assignmentOf, defaultInputs } from './inputs.ts';
import { instancesOf } from './instances.ts';
import { memoize } from './memoize.ts';
import type { Declaration, Module } from './module.ts';
import { blocksOf, survey, Survey, visitBlock } from './survey.ts';
import type { ConfigFile } from './workspace.ts';

/** What evaluation meets with real values for the variables. */
export class Run extends Survey {
  constructor(
    /** Completes "This happens …". */
    readonly given: string,
    /** A tfvars file completes the values, so that none is waiting for a caller to supply it. */
    readonly isChosen: boolean,
    readonly caller?: Declaration,
  ) {
    super();
  }
}

const MAX_VARIABLE_FILES = 8;

/** Whether values, and not only types, can make it fail. */
const dependsOnValues = memoize((attribute: Attribute): boolean => {
  let found = false;
  walk(attribute.value, (node) => {
    if (node.kind === 'call' && (node.name === 'try' || node.name === 'can')) return false;
    found ||=
      node.kind === 'index' ||
      (node.kind === 'call' && /^(?:zipmap|file|templatefile)$/.test(node.name)) ||
      (node.kind === 'template' && node.form === 'heredoc' && node.parts.some(({ kind }) => kind !== 'text'));
    return !found;
  });
  return found;
});

const indexedIn = memoize(({ text }: ConfigFile): string[] => [
  ...Array.from(text.matchAll(/\bvar\.([\w-]+)\[/g), (match) => match[1]!),
  ...Array.from(text.matchAll(/\bzipmap\(\s*var\.([\w-]+)/g), (match) => match[1]!),
]);

/** A call is followed only when it sets one of these, which the text alone shows. */
const indexedVariables = memoize((module: Module) => new Set(module.files.flatMap(indexedIn)));

/** With `everything`, all that reads a variable is evaluated, and not only what is likely to depend on its value. */
function visit(evaluator: Evaluator, everything = false): void {
  const { module } = evaluator;
  // These defaults have a shape that their type does not tell.
  const shaped = [...module.variables.values()].filter(({ type, default: fallback }) => {
    const value = fallback?.value;
    return (
      (type.kind === 'any' || type.kind === 'map') &&
      (value?.kind === 'tuple' || value?.kind === 'object') &&
      value.items.length > 0
    );
  });
  const wants = (attribute: Attribute): boolean =>
    everything ||
    dependsOnValues(attribute) ||
    shaped.some(({ name }) => outlineOf(attribute).variables.includes(name));
  const hasAny = (body: Body): boolean => body.attributes.some(wants) || body.blocks.some(hasAny);
  const seesVariables = (attribute: Attribute, seen = new Set<string>()): boolean => {
    const { variables, locals, hasNamedKey } = outlineOf(attribute);
    return (
      variables.length > 0 ||
      hasNamedKey ||
      locals.some((name) => {
        const local = !seen.has(name) && !heavyLocals(module).has(name) && module.locals.get(name);
        return local && seesVariables(local.attribute, seen.add(name));
      })
    );
  };
  const varies = (body: Body): boolean =>
    body.attributes.some((attribute) => seesVariables(attribute)) || body.blocks.some(varies);
  for (const [name, { attribute }] of module.locals) {
    if (seesVariables(attribute) && wants(attribute) && !heavyLocals(module).has(name)) evaluator.local(name);
  }
  for (const declaration of blocksOf(module)) {
    const { block } = declaration;
    if (block.type !== 'variable' && varies(block) && hasAny(block)) visitBlock(evaluator, declaration, false, wants);
  }
}

/** The sets of variable files that the module may be run with: what Terraform loads itself, and each other one. */
function variableFiles(module: Module): ConfigFile[][] {
  const { workspace, folder, autoVariableFiles } = module;
  const others = workspace
    .list(folder)
    .filter(({ name }) => /\.tfvars(?:\.json)?$/.test(name) && !/example|sample|template|backend/i.test(name))
    .slice(0, MAX_VARIABLE_FILES)
    .flatMap(({ name }) => workspace.config(path.join(folder, name)) ?? [])
    .filter((file) => !autoVariableFiles.includes(file));
  const sets = others.map((file) => [...autoVariableFiles, file]);
  // Where each environment has its file, the defaults alone are never run.
  return sets.length && !autoVariableFiles.length ? sets : [autoVariableFiles, ...sets];
}

/** The module with its defaults and tfvars, and the local modules that it calls, with the arguments that they get. */
export const runsOf = memoize((module: Module): Run[] => {
  const runs: Run[] = [];
  for (const files of variableFiles(module)) {
    const last = files.at(-1);
    const isSet = [...module.variables.values()].map((variable) => !!assignmentOf(module, variable, files));
    const run = new Run(
      last ? `with ${path.basename(last.path)}` : 'with the default values of the variables',
      !!last && !isSet.includes(false),
    );
    const evaluator = new Evaluator(module, {
      inputs: defaultInputs(module, files),
      observer: run,
      survey: survey(module).evaluator,
    });
    if (isSet.includes(true)) visit(evaluator, !!last);
    runs.push(run);
    for (const call of module.calls.values()) {
      const called = module.called(call);
      const isTold = called && call.block.attributes.some(({ name }) => indexedVariables(called).has(name));
      const scope = isTold ? instancesOf(evaluator, call)?.[0]?.scope : undefined;
      const inner = new Run(`with the arguments of ${call.address}`, false, call);
      const child = scope && evaluator.child(call, scope, inner);
      if (!child) continue;
      visit(child);
      runs.push(inner);
    }
  }
  return runs;
});
