import type { Host } from '../../invocations/file-names.ts';
import { loadHost, type Traced } from '../../invocations/hosts.ts';
import * as t from '../../invocations/text.ts';
import type { Source } from '../../module/files.ts';
import { requiresBefore } from '../../module/required-version.ts';
import { Workspace } from '../../module/workspace.ts';
import type { Edit } from '../finding.ts';
import type { Arrival, Given } from './arrival.ts';
import { commandArrivals } from './from-command.ts';
import { read } from './reading.ts';

/** Each try of a fix traces the script again, so a script full of faults gets fixes for the first ones. */
const MAX_RETRIED_CHARACTERS = 500_000;

const placeKey = ({ location, name }: Arrival): string => `${location.file}:${location.start}:${name}`;
const valueKey = (arrival: Arrival): string =>
  `${placeKey(arrival)}:${arrival.module?.folder}:${t.flat(arrival.text ?? [])}`;

const arrivalsByPass = (workspace: Workspace, { passes, isGuess }: Traced): Arrival[][] =>
  passes.map((invocations) => invocations.flatMap((invocation) => commandArrivals(workspace, invocation, isGuess)));

/** Terraform 1.11's `init` parses no value, nor does OpenTofu's. */
const initParses = ({ initBy, module }: Arrival): boolean =>
  initBy !== 'tofu' && !(module && requiresBefore(module, 1, 12));

const STAND_IN =
  /^(?:none|unset|undefined|tbd|todo|n\/a|-|x{3,}|placeholder|dummy|(?:change|override|replace|set|your)(?:me|[ _-][\w -]*)|<[\w -]+>)$/i;

/** A pipeline's variable can be set from outside its files, and a value such as `CHANGE_ME` shows that it is. */
const awaitsValue = ({ text = [], route }: Arrival): boolean =>
  STAND_IN.test(t.flat(text)) && (route === 'environment' || text.some(({ via }) => via?.length));

/** The values that a script's Terraform commands get. */
export async function scriptArrivals(host: Host, source: Source, workspace: Workspace): Promise<Given> {
  const trace = await loadHost(host, source.path);
  const traced = trace(workspace, source.text);
  const passes = arrivalsByPass(workspace, traced);
  const keys = passes.map((arrivals) => new Set(arrivals.map(valueKey)));
  const declaredAt = new Set(
    passes.flat().flatMap((arrival) => (arrival.variable || !arrival.module ? placeKey(arrival) : [])),
  );
  const overridden = new Set(passes.flat().flatMap((arrival) => (arrival.isOverridden ? valueKey(arrival) : [])));
  // A script that works on the prefix itself may rename its variables.
  const renames = /TF_VAR_?(?![\w$])/.test(source.text.replace(/(?:^|\s)(?:#|\/\/).*/g, ''));
  const named = new Set(passes.flat().map(({ name }) => name));
  let budget = MAX_RETRIED_CHARACTERS;
  const result = new Map<string, Arrival>();
  for (const [pass, arrivals] of passes.entries()) {
    for (const [index, arrival] of arrivals.entries()) {
      const isPossible = keys.some((set) => !set.has(valueKey(arrival)));
      // An empty value on one way through a script is a placeholder that we have failed to see filled in.
      if (isPossible && arrival.text && !t.flat(arrival.text)) continue;
      if (host === 'yaml' && awaitsValue(arrival)) arrival.text = t.hole('…', arrival.location);
      if (arrival.initBy && overridden.has(valueKey(arrival)) && !(initParses(arrival) && read(arrival).fault))
        continue;
      const retry = (edits: Edit[]): Arrival | undefined => {
        if ((budget -= source.text.length) < 0) return undefined;
        const edited = withEdits(workspace, edits);
        const isNamesake = (other: Arrival): boolean => other.name === arrival.name && other.route === arrival.route;
        const after = arrivalsByPass(edited, trace(edited, (edited.read(source.path) as Source).text))[pass]?.filter(
          isNamesake,
        );
        return after?.[arrivals.slice(0, index).filter(isNamesake).length] ?? after?.at(-1);
      };
      // A name that one module lacks may be there for another that the script runs.
      const isShared = declaredAt.has(placeKey(arrival)) && (arrival.route !== 'flag' || isPossible);
      const isExcused = isShared || (renames && arrival.route === 'environment');
      const key = `${valueKey(arrival)}:${arrival.isOverridden}`;
      if (!result.has(key))
        result.set(key, {
          ...arrival,
          isPossible,
          retry,
          neighbours: isExcused
            ? undefined
            : arrival.route === 'environment'
              ? arrival.neighbours && named
              : arrival.neighbours,
        });
    }
  }
  return { arrivals: [...result.values()], gaveUp: traced.gaveUp };
}

function withEdits(workspace: Workspace, edits: Edit[]): Workspace {
  const edited = new Workspace({
    list: (folder) => workspace.list(folder),
    read(file) {
      const source = workspace.read(file);
      const own = edits.filter((edit) => edit.file === file).sort((a, b) => b.start - a.start);
      if (!own.length || !('text' in source)) return source;
      return {
        ...source,
        text: own.reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), source.text),
      };
    },
  });
  // The edits are to scripts, so the modules need no second parse.
  return Object.assign(edited, { module: (folder: string) => workspace.module(folder) });
}
