import { attributeOf } from '../hcl/tree.ts';
import { assignmentOf } from './inputs.ts';
import type { Module } from './module.ts';
import type { Run } from './runs.ts';
import { callsOf, namesInScripts, variableFilesUnder } from './surroundings.ts';
import type { ConfigFile } from './workspace.ts';

const MAX_USES = 8;

const namesIn = ({ attributes }: Pick<ConfigFile, 'attributes'>): string[] => attributes.map(({ name }) => name);

/** For each way in which a module is seen to be used, the variables whose default a run takes and that way replaces. */
export function replacedDefaults(module: Module, { variableFiles, isComplete }: Run): Set<string>[] {
  const defaulted = [...module.variables.values()].filter(
    ({ name, default: fallback }) => fallback && !variableFiles.some((file) => attributeOf(file, name)),
  );
  if (!defaulted.length) return [new Set()];
  // A file that repeats a name of the run's own is another environment's. Any other may be given on top of it.
  const own = new Set(variableFiles.slice(-1).flatMap(namesIn));
  const layers = variableFilesUnder(module).filter((file) => !namesIn(file).some((name) => own.has(name)));
  // In a module that waits for a caller, so does an empty map.
  const waits =
    !isComplete || [...module.variables.values()].some((each) => !assignmentOf(module, each, variableFiles));
  const waiting = defaulted.filter(
    ({ default: fallback }) => waits && fallback!.value.kind === 'object' && !fallback!.value.items.length,
  );
  const always = [...layers.flatMap(namesIn), ...namesInScripts(module), ...waiting.map(({ name }) => name)];
  const calls = own.size ? [] : callsOf(module).slice(0, MAX_USES);
  return (calls.length ? calls.map(({ block }) => namesIn(block)) : [[]]).map((given) => {
    const names = new Set([...always, ...given]);
    return new Set(defaulted.flatMap(({ name }) => (names.has(name) ? name : [])));
  });
}
