import { pathText } from '../paths.ts';
import { setFromWord } from '../programs.ts';
import { runShell } from '../shell/run.ts';
import * as t from '../text.ts';
import { resolve, type Process, type Trace } from '../trace.ts';
import { expand, recipeStyle, valueOf } from './expand.ts';
import { Makefile } from './makefile.ts';

/** Follows a `make` command into its makefile. */
export function runMake(trace: Trace, args: t.Word[], caller: Process): void {
  const process = { ...caller };
  const overrides: Process['env'] = new Map();
  const goals: string[] = [];
  let names: (string | undefined)[] = ['GNUmakefile', 'makefile', 'Makefile'];
  for (let at = 0; at < args.length; at++) {
    const word = t.flat(args[at]!.text);
    if (word === '-C') process.cwd = resolve(process.cwd, t.known(args[++at]?.text));
    else if (word === '-f') names = [t.known(args[++at]?.text)];
    else if (/^(?:-[Cf]|--dir|--file)/.test(word)) return;
    else if (!word.startsWith('-') && !setFromWord(overrides, args[at]!)) goals.push(word);
  }
  const source = names.map((name) => trace.read(process, name)).find(Boolean);
  if (source && goals.length) runMakefile(trace, source, process, overrides, goals);
}

/** Runs the goals, or without any, every target. Gives the environment that recipes get. */
export function runMakefile(
  trace: Trace,
  source: t.Text,
  process: Process,
  overrides: Process['env'] = new Map(),
  goals?: string[],
): Process {
  const makefile = new Makefile(trace, process, overrides);
  const at = source[0]!;
  const preset = (scope: Makefile, name: string, value: string | undefined): void => {
    if (value !== undefined) scope.variables.set(name, t.wordOf(pathText(value, at), at));
  };
  preset(makefile, 'CURDIR', process.cwd);
  preset(makefile, 'PWD', process.cwd);
  preset(makefile, 'MAKEFILE_LIST', at.file.replace(/^.*[/\\]/, ''));
  makefile.read(source);

  const done = new Set<string>();
  const build = (name: string, parent: Makefile, path: string[]): void => {
    const target = makefile.targets.get(name);
    if (!target || path.includes(name) || done.has(name)) return;
    done.add(name);
    const scope = target.assignments.length ? parent.fork() : parent;
    for (const assignment of target.assignments) scope.assign(assignment);
    for (const prerequisite of target.prerequisites) trace.step(() => build(prerequisite, scope, [...path, name]));

    if (name.includes('%')) scope.variables.delete('@');
    else preset(scope, '@', name);
    runRecipe(scope, target.recipe, process);
  };
  const needed = new Set(
    [...makefile.targets].flatMap(([name, target]) => (name.startsWith('.') ? [] : target.prerequisites)),
  );
  for (const goal of goals ??
    [...makefile.targets.keys()].filter((name) => !needed.has(name) && !name.startsWith('.'))) {
    if (!goals) done.clear();
    build(goal, goals ? makefile : makefile.fork(), []);
  }
  return { ...process, env: makefile.environment };
}

function runRecipe(scope: Makefile, recipe: t.Text[], process: Process): void {
  const lines = recipe
    .filter((line) => line.length)
    .map((line) => expand(scope, t.word(line, t.extent(line, line[0]!), recipeStyle).text))
    .flatMap((text) => t.split(text, /(?<!\\)\n/g))
    .map((line) => t.replace(line, /^[\s@+-]+|(?<=\\\n)\t/g, () => []))
    .filter((line) => t.flat(line));
  if (!lines.length) return;
  const dialect = t.flat(valueOf(scope, 'SHELL') ?? []).includes('bash') ? 'bash' : 'sh';
  const env = scope.environment;
  const unexported = new Map([...scope.variables].filter(([name]) => name.startsWith('TF_VAR_') && !env.has(name)));
  for (const source of scope.targets.has('.ONESHELL') ? [t.join(lines, t.literal('\n', lines[0]![0]!))] : lines) {
    runShell(scope.trace, { source }, { ...process, env, unexported }, dialect);
  }
}
