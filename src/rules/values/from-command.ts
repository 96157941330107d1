import { modulesUnder } from '../../invocations/repository.ts';
import { settle, type VariableFlag, type VariableSource } from '../../invocations/terraform/arguments.ts';
import { readCommand, type Reading } from '../../invocations/terraform/command.ts';
import * as t from '../../invocations/text.ts';
import { resolve, type Invocation } from '../../invocations/trace.ts';
import type { Module } from '../../module/module.ts';
import type { Workspace } from '../../module/workspace.ts';
import type { Arrival } from './arrival.ts';
import { commandFileArrivals } from './from-command-file.ts';
import { nearName } from './near-name.ts';

/** The values that one command gets. `isGuess` when its folder is. */
export function commandArrivals(workspace: Workspace, invocation: Invocation, isGuess: boolean): Arrival[] {
  const command = readCommand(workspace, invocation);
  if (!command) return [];
  const names = command.sources.flatMap((source) => (source.kind === 'file' ? [] : source.name));
  const module = command.name ? command.module : (command.module ?? moduleBelow(workspace, invocation, names));
  const isAkin = (name: string): boolean => !!module && !!nearName(name, module.variables.keys());
  const isTrusted = !(isGuess || !command.module) || !names.length || names.filter(isAkin).length * 2 >= names.length;
  const known = { workspace, module: isTrusted ? module : undefined };

  const files = new Map(
    command.sources.flatMap((source) =>
      source.kind === 'file'
        ? [[source.path, commandFileArrivals(known, invocation, command, source.path)] as const]
        : [],
    ),
  );
  const winners = settle(command.sources, (name) => files.get(name)!.map((arrival) => arrival.name));
  const neighbours = command.isOpen || (isGuess && !names.some(isAkin)) ? undefined : new Set(winners.keys());
  const arrivals = command.sources.flatMap((source): Arrival[] => {
    if (source.kind !== 'file') {
      const isOverridden = winners.get(source.name) !== source;
      return source.name.includes(t.HOLE)
        ? []
        : [
            {
              ...known,
              ...given(command, source),
              variable: known.module?.variables.get(source.name.trim()),
              isOverridden,
              neighbours,
              initBy: command.name === 'init' ? invocation.program : undefined,
            },
          ];
    }
    // A file that is loaded unasked has a check of its own, unless the script writes it.
    const own = files.get(source.path)!.filter(({ parsed }) => source.flag || !parsed?.file);
    const judged = own.map((arrival) => ({
      ...arrival,
      isOverridden: winners.get(arrival.name) !== source,
      neighbours: neighbours && arrival.neighbours,
    }));
    return [
      ...judged,
      ...(source.flag?.strays.length ? [{ workspace, ...flagged(command, source.flag), name: '-var-file' }] : []),
    ];
  });
  const lost = command.name && command.name !== 'init' ? lostArrivals(known, invocation, command, winners) : [];
  const malformed = command.flags.filter(
    ({ kind, value }) => kind === 'var' && !/[=\uFFFC]/.test(value.text) && value.text,
  );
  return [
    ...arrivals,
    ...lost,
    ...malformed.map((flag) => ({
      workspace,
      ...flagged(command, flag),
      name: flag.value.text.split(/[\s:]/)[0]!,
      isMalformed: true,
    })),
  ];
}

/** For an environment with no command: the one module near it that declares any of its names. */
function moduleBelow(workspace: Workspace, { cwd, locate }: Invocation, names: string[]): Module | undefined {
  const folder = names.length > 0 && cwd && locate(cwd);
  const modules = (folder ? modulesUnder(workspace, folder, 3) : []).map((name) => workspace.module(name));
  const [first, ...others] = modules.filter(({ variables }) => names.some((name) => nearName(name, variables.keys())));
  return others.length ? undefined : first;
}

/** Values that the script plainly means for this command, and that do not reach it. */
function lostArrivals(
  known: Pick<Arrival, 'workspace' | 'module'>,
  invocation: Invocation,
  command: Reading,
  winners: Map<string, unknown>,
): Arrival[] {
  const { env, unexported = [], cwd, locate, written } = invocation;
  const variables = [...env, ...unexported].flatMap(([key, word]): Arrival[] => {
    const name = key.replace(/^tf_?vars?_/i, '');
    const variable = name !== key && !winners.has(name) ? known.module?.variables.get(name) : undefined;
    const nameAt = word.name && t.locationOf(word.name);
    if (!variable || !nameAt) return [];
    return [
      {
        ...known,
        route: 'environment',
        name,
        variable,
        nameAt,
        location: nameAt,
        lostBy: env.has(key) ? 'prefix' : 'export',
      },
    ];
  });
  const exists = (folder: string | undefined, name: string): boolean => {
    const target = resolve(folder, name);
    const file = target && locate(target);
    return !!file && (written.has(target) || 'text' in known.workspace.read(file));
  };
  const files = command.flags.filter(
    ({ kind, value }) =>
      kind === 'var-file' && known.module && exists(cwd, value.text) && !exists(command.cwd, value.text),
  );
  const at = invocation.detached?.site.location;
  const detached: Arrival[] = at
    ? [{ ...known, route: 'flag', name: '-var', nameAt: at, location: at, lostBy: 'line' }]
    : [];
  return [
    ...detached,
    ...variables,
    ...(invocation.program === 'terragrunt' ? [] : files).map((flag): Arrival => ({
      ...known,
      ...flagged(command, flag),
      text: undefined,
      strays: [],
      name: flag.value.text,
      lostBy: 'chdir',
    })),
  ];
}

type Placed = Pick<Arrival, 'route' | 'location' | 'nameAt' | 'word' | 'text' | 'strays'>;

function flagged(command: Reading, flag: VariableFlag): Placed {
  const word = command.wordOf(flag.value);
  const strays = flag.strays.map((stray) => ({ ...command.wordOf(stray), mayBeOperand: stray === command.operand }));
  const { location } = word.site;
  let { end } = location;
  for (const { site } of strays) {
    const gap = site.location.start - end;
    if (site.location.file === location.file && gap >= 0 && gap < 4) end = site.location.end;
  }
  const name = t.slice(word.text, 0, flag.value.text.search(/=|$/)).filter((piece) => piece.text);
  return {
    route: 'flag',
    word,
    text: word.text,
    strays,
    location: { ...location, end },
    nameAt: t.extent(name, location),
  };
}

function given(
  command: Reading,
  { name, value, flag }: Extract<VariableSource, { name: string }>,
): Placed & Pick<Arrival, 'name' | 'isMalformed'> {
  const own = command.wordOf(value);
  if (flag) {
    const placed = flagged(command, flag);
    const word = typeof value.source === 'string' ? own : placed.word;
    return { ...placed, word, name: name.trimEnd(), text: own.text, isMalformed: name.endsWith(' ') };
  }
  const { name: named, site } = own;
  const isTogether =
    named?.file === site.location.file && named.end <= site.location.start && site.location.start - named.end < 8;
  return {
    route: 'environment',
    name,
    word: own,
    text: own.text,
    location: isTogether ? { ...site.location, start: named.start } : site.location,
    nameAt: named
      ? {
          ...t.locationOf(named),
          start: named.end - named.start === named.text.length ? named.end - name.length : named.start,
        }
      : site.location,
  };
}
