import { leadsTo } from '../../invocations/ci/references.ts';
import { givesValues, hostOf, mayPassValues } from '../../invocations/file-names.ts';
import { memoize } from '../../module/memoize.ts';
import { isUnitFile, isVariablesFile } from '../../module/module.ts';
import type { Workspace } from '../../module/workspace.ts';
import type { Report, Rule } from '../rule.ts';
import type { Arrival, Given } from './arrival.ts';
import { moduleArrivals } from './from-module.ts';

export const MAX_REPORTS = 100;

const byFile = memoize<Workspace, Map<string, Promise<Given>>>(() => new Map());

/** The values that a script, a variable file or a Terragrunt unit gives. */
export function givenBy(file: string, workspace: Workspace): Promise<Given> {
  const cache = byFile(workspace);
  const find = async (): Promise<Given> => {
    if (isVariablesFile(file))
      return { arrivals: (await import('./from-variable-file.ts')).variableFileArrivals(file, workspace) };
    if (isUnitFile(file))
      return { arrivals: (await import('./from-terragrunt.ts')).terragruntArrivals(file, workspace) };
    const host = hostOf(file);
    const source = host && workspace.read(file);
    if (!source || !('text' in source) || !mayPassValues(file, source.text) || !leadsTo(workspace, file, givesValues))
      return { arrivals: [] };
    return (await import('./from-script.ts')).scriptArrivals(host, source, workspace);
  };
  return cache.get(file) ?? cache.set(file, find()).get(file)!;
}

/** A rule that judges every value on its way into a module, wherever it is given. */
export function valueRule(id: string, summary: string, judge: (arrival: Arrival) => Iterable<Report>): Rule {
  const reports = (arrivals: Arrival[]): Report[] => {
    // One place may serve several commands, or be reached on several ways through a script.
    const byPlace = new Map<string, Report>();
    for (const arrival of arrivals) {
      if (byPlace.size >= MAX_REPORTS) break;
      for (const report of judge(arrival)) {
        const key = `${report.location.file}:${report.location.start}:${arrival.name}`;
        if (!byPlace.has(key)) byPlace.set(key, report);
      }
    }
    return [...byPlace.values()];
  };
  return {
    id,
    summary,
    checkModule: (module) => reports(moduleArrivals(module)),
    checkFile: async (file, workspace) => reports((await givenBy(file, workspace)).arrivals),
  };
}
