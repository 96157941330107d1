import { constantString, dottedNames, nodesAt } from '../hcl/tree.ts';
import { locate } from '../module/evaluation/scope.ts';
import type { Module } from '../module/module.ts';
import type { Edit, Fix } from './finding.ts';
import { nearName } from './values/near-name.ts';
import type { Rule } from './rule.ts';
import { sourceText } from './source-text.ts';
import { escapeFix } from './templates/placeholders.ts';
import { missingNames, rendersIn, type MissingName, type Render } from './templates/renders.ts';

const MODULE_NAMES = /^(?:var|local|path|module|data|each|count|terraform)$/;
/** The names that a variable cannot have. */
const RESERVED = /^(?:source|version|providers|for_each|lifecycle|depends_on|locals|provider)$/;

export const templateMissingVariable: Rule = {
  id: 'template-missing-variable',
  summary: 'A template uses a name that its caller does not pass.',
  *checkModule(module) {
    for (const render of rendersIn(module)) {
      const { scope, severity, related } = render;
      for (const missing of missingNames(render).filter(({ isForeign }) => !isForeign)) {
        const { name } = missing.variable;
        const near = MODULE_NAMES.test(name) ? undefined : nearName(name, [...missing.passed]);
        const remedy = MODULE_NAMES.test(name)
          ? `It cannot see the module's ${name}.*; pass the value under a name of its own.`
          : near
            ? `Did you mean "${near}"?`
            : `Pass it, or write $\${${name}} if it is meant literally.`;
        yield {
          severity,
          location: locate(scope, missing.variable),
          message: `Rendering will fail: the call does not pass "${name}". A template sees only the names passed to it. ${remedy}`,
          related,
          fixes: scope.pieces ? undefined : fixesFor(module, render, missing, near),
        };
      }
    }
  },
};

function fixesFor(module: Module, render: Render, { variable, sequence, passed }: MissingName, near?: string): Fix[] {
  const { scope, parsed, use } = render;
  const { name } = variable;
  if (name === 'var' || name === 'local') {
    const reference = nodesAt(parsed.expression, variable.start).findLast((node) => node.kind === 'attribute');
    if (reference?.target !== variable) return [];
    const written = `${name}.${reference.name}`;
    const object = use.render!.variablesNode;
    const given =
      object?.kind === 'object'
        ? object.items.find(({ value }) => dottedNames(value)?.join('.') === written)
        : undefined;
    const alias = constantString(given?.key) ?? reference.name;
    const passing = given ? [] : passed.has(alias) ? undefined : pass(module, render, alias, written);
    return passing
      ? [{ title: `Pass it as ${alias}`, edits: [{ ...locate(scope, reference), text: alias }, ...passing] }]
      : [];
  }
  const fixes: Fix[] = [];
  if (near) fixes.push({ title: `Change to ${near}`, edits: [{ ...locate(scope, variable), text: near }] });
  const source = module.variables.has(name) ? `var.${name}` : module.locals.has(name) ? `local.${name}` : undefined;
  const edits = source && pass(module, render, name, source);
  if (edits) fixes.push({ title: `Pass ${source}`, edits });
  if (fixes.length || MODULE_NAMES.test(name)) return fixes;
  return [...declareFix(module, render, name), ...(sequence ? [escapeFix(locate(scope, sequence), '$')] : [])];
}

/** Passes a new variable, declared beside the module's others. */
function declareFix(module: Module, render: Render, name: string): Fix[] {
  const passing = pass(module, render, name, `var.${name}`);
  const home = [...module.variables.values()].at(-1)?.file ?? module.workspace.config(render.use.call.file);
  if (!passing || !home || home.errors.length || home.path.endsWith('.json') || RESERVED.test(name)) return [];
  const lines = `${home.text.endsWith('\n') ? '' : '\n'}\nvariable "${name}" {}\n`;
  const [end, text] = [home.text.length, home.text.includes('\r\n') ? lines.replaceAll('\n', '\r\n') : lines];
  return [
    { title: `Declare var.${name} and pass it`, edits: [...passing, { file: home.path, start: end, end, text }] },
  ];
}

/** Adds an item to the object that the call passes, when that is written in the call. */
function pass({ workspace }: Module, { use }: Render, name: string, value: string): Edit[] | undefined {
  const object = use.render!.variablesNode;
  const { file } = use.call;
  if (object?.kind !== 'object' || !/\.(?:tf|tofu)$/.test(file)) return undefined;
  const first = object.items[0];
  if (!first) return [{ file, start: object.start + 1, end: object.start + 1, text: ` ${name} = ${value} ` }];
  const { start } = first.key;
  const lineStart = /\r?\n[ \t]*$/.exec(sourceText(workspace, { file, start: object.start, end: start }));
  return [{ file, start, end: start, text: `${name} = ${value}${lineStart?.[0] ?? ', '}` }];
}
