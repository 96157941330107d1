import path from 'node:path';
import { Evaluator } from './evaluator.ts';
import { assignmentOf, defaultInputs } from './inputs.ts';
import { instancesOf } from './instances.ts';
import { memoize } from './memoize.ts';
import { isVariablesFile, type Declaration, type Module } from './module.ts';
import { replacedDefaults } from './replaced-defaults.ts';
import { survey, Survey } from './survey.ts';
import {
  indexedVariables,
  nullByDefault,
  shapedByCall,
  shapedByDefault,
  visitValueDependent,
} from './value-dependent.ts';
import type { ConfigFile } from './workspace.ts';

/** What evaluation meets with real values for the variables. */
export class Run extends Survey {
  constructor(
    /** Completes "This happens …". */
    readonly given: string,
    readonly variableFiles: ConfigFile[],
    /** A tfvars file completes the values, so that none is waiting for a caller to supply it. */
    readonly isChosen: boolean,
    /** Every variable has a value, so that the module may well be run as it is. */
    readonly isComplete: boolean,
    readonly caller?: Declaration,
  ) {
    super();
  }
}

const MAX_VARIABLE_FILES = 8;

/** The sets of variable files that the module may be run with: what Terraform loads itself, and each other one. */
function variableFiles(module: Module): ConfigFile[][] {
  const { workspace, folder, autoVariableFiles } = module;
  const others = workspace
    .list(folder)
    .filter(({ name }) => isVariablesFile(name) && !/example|sample|template|backend/i.test(name))
    .slice(0, MAX_VARIABLE_FILES)
    .flatMap(({ name }) => workspace.config(path.join(folder, name)) ?? [])
    .filter((file) => !autoVariableFiles.includes(file));
  const sets = others.map((file) => [...autoVariableFiles, file]);
  // Where each environment has its file, the defaults alone are never run.
  return sets.length && !autoVariableFiles.length ? sets : [autoVariableFiles, ...sets];
}

/** By its place: under a folder of modules, or just inside another module. */
const mayBeCalled = ({ folder, workspace }: Module): boolean =>
  /[/\\]modules?[/\\]/.test(folder) ||
  workspace.list(path.dirname(folder)).some(({ name }) => /\.(?:tf|tofu)$/.test(name));

/** The module with these files, and the local modules that it calls, with the arguments that they get. */
function runsWith(module: Module, files: ConfigFile[], unknown?: Set<string>): Run[] {
  const last = files.at(-1);
  const isSet = [...module.variables.values()].map((variable) => !!assignmentOf(module, variable, files));
  const run = new Run(
    last ? `with ${path.basename(last.path)}` : 'with the default values of the variables',
    files,
    !!last && !isSet.includes(false),
    !isSet.includes(false) && !mayBeCalled(module),
  );
  const inputs = defaultInputs(module, files);
  const evaluator = new Evaluator(module, {
    inputs: (variable) => (unknown?.has(variable.name) ? undefined : inputs(variable)),
    observer: run,
    survey: survey(module).evaluator,
  });
  const shaped = [...shapedByDefault(module), ...(run.isComplete ? nullByDefault(module) : [])];
  if (isSet.includes(true)) visitValueDependent(evaluator, shaped, !!last);
  const runs = [run];
  for (const call of module.calls.values()) {
    const called = module.called(call);
    if (!called) continue;
    const shaped = shapedByCall(call, called);
    const isTold = shaped.length || call.block.attributes.some(({ name }) => indexedVariables(called).has(name));
    const scope = isTold ? instancesOf(evaluator, call)?.[0]?.scope : undefined;
    const inner = new Run(`with the arguments of ${call.address}`, files, false, true, call);
    const child = scope && evaluator.child(call, scope, inner);
    if (!child) continue;
    visitValueDependent(child, [...shaped, ...shapedByDefault(called)]);
    runs.push(inner);
  }
  return runs;
}

/** The runs with the defaults and with each set of variable files. */
export const runsOf = memoize((module: Module): Run[] =>
  variableFiles(module).flatMap((files) => runsWith(module, files)),
);

const repeats = memoize<Module, Map<string, Run[]>>(() => new Map());

/** A run as it goes for each use of the module, where the defaults that the use replaces are unknown. */
export function asUsed(module: Module, run: Run): Run[] {
  const known = repeats(module);
  return replacedDefaults(module, run).flatMap((names) => {
    if (!names.size) return run;
    const key = [run.variableFiles.at(-1)?.path, ...names].join();
    if (!known.has(key)) known.set(key, runsWith(module, run.variableFiles, names));
    return known.get(key)!.filter(({ caller }) => caller === run.caller);
  });
}
