import type { Span } from '../../hcl/syntax.ts';
import { runBatch } from '../batch/run.ts';
import { fromJson, scalar, stringOf, toJson, truthOf } from '../data.ts';
import { branch } from '../facts.ts';
import { pathText } from '../paths.ts';
import { runPowerShell } from '../powershell/run.ts';
import { setFromWord } from '../programs.ts';
import { runShell } from '../shell/run.ts';
import * as t from '../text.ts';
import { mounted, resolve, type Process, type Trace } from '../trace.ts';
import { callClosure, evaluate, runBlock } from './evaluate.ts';
import { formatted } from './methods.ts';
import { parseGroovy } from './parse.ts';
import { Groovy, printed, type Value } from './state.ts';
import type { Call, Closure, Node } from './syntax.ts';

/** Runs a Jenkinsfile or a shared library's step. Functions that it never calls are run at the end. */
export function runJenkinsfile(trace: Trace, source: t.Text, process: Process): void {
  const script = trace.parse('groovy', t.flat(source), parseGroovy);
  if (!script) return;
  const g = new Groovy(trace, source, process);
  if (process.cwd) g.env.set('WORKSPACE', t.wordOf(pathText(process.cwd, source[0]!), source[0]!));
  for (const node of script) if (node.kind === 'function') g.functions.set(node.name, node.closure);
  runBlock(g, script);
  for (const node of g.functions.values()) {
    // Its caller chooses the folder.
    const state = Object.assign(g.copy(), { ended: undefined, cwd: undefined });
    if (!g.called.has(node)) callClosure(state, { kind: 'closure', node, scope: g.globals }, undefined);
  }
}

export function setEnvironment(g: Groovy, key: Span, name: string | undefined, value: Value): void {
  const at = g.at(key);
  // Jenkins expands `$NAME` in the values of an environment, with what we may not know.
  const text = t.replace(printed(value, at), /\$\{?\w+\}?/g, ([match], matched) => t.hole(match, matched[0]!));
  if (name) g.env.set(name, { ...t.wordOf(text, at), name: t.literal(name, at)[0] });
}

/** Runs the blocks given to a step that we know nothing about, such as `timeout` or `parallel`. */
export function runClosures(g: Groovy, args: Value[]): void {
  for (const argument of args) {
    if (argument.kind === 'map') runClosures(g, [...argument.entries.values()]);
    else if (!g.ended) callClosure(g, argument, undefined);
  }
}

/** Runs a block, then undoes the changes that `change` made to the environment. */
function withEnvironment(g: Groovy, change: () => void, body: () => void): void {
  const before = new Map(g.env);
  change();
  const changed = [...g.env.keys()].filter((name) => g.env.get(name) !== before.get(name));
  body();
  for (const name of changed) {
    if (before.has(name)) g.env.set(name, before.get(name)!);
    else g.env.delete(name);
  }
}

/** A Groovy variable that is left for the shell to expand gives nothing there. */
function withoutGroovyNames(g: Groovy, script: t.Text): t.Text {
  const [source, file] = [t.flat(script), t.flat(g.source)];
  return t.replace(
    script,
    /(?<!\\)\$(?:\{(params\.|env\.)?(\w+)\}|(\w+))/g,
    ([label, owner, braced, plain], matched) => {
      const name = braced ?? plain!;
      const isLocal = (): unknown =>
        g.get(name) &&
        !g.env.has(name) &&
        !new RegExp(`\\b${name}(?:=| in )|read .*${name}`).test(source) &&
        !new RegExp(`["']${name}["'=]`).test(file);
      return owner || (/[a-z]/.test(name) && isLocal())
        ? t.because('groovy-variable', t.hole(label, t.extent(matched, script[0]!)))
        : matched;
    },
  );
}

const blockOf = (node: Node): Closure | undefined => {
  const last = node.kind === 'call' ? node.args.at(-1) : undefined;
  return last?.kind === 'closure' ? last : undefined;
};

/** A declarative `pipeline`, `stage` or `matrix`: its directives hold for all of it, wherever they stand. */
function runSection(g: Groovy, { body }: Closure): void {
  const directives = (name: string): Node[] =>
    body.flatMap((node) => (node.kind === 'call' && node.name === name && blockOf(node)?.body) || []);
  for (const node of directives('parameters')) declareParameter(g, evaluate(g, (node as Call).args?.[0] ?? node));
  const [condition] = directives('when').flatMap((node) => blockOf(node)?.body ?? []);
  const define = (): void => {
    for (const node of directives('environment')) {
      if (node.kind === 'assignment' && node.target.kind === 'name' && node.value) {
        setEnvironment(g, node.target, node.target.name, evaluate(g, node.value));
      }
    }
  };
  const steps = body.filter((node) => node.kind !== 'call' || !/^(?:parameters|environment|when)$/.test(node.name));
  const run = (state: Groovy): unknown =>
    callClosure(
      state,
      { kind: 'closure', node: { kind: 'closure', start: 0, end: 0, body: steps }, scope: g.scope },
      [],
    );
  const isTaken = condition
    ? truthOf(evaluate(g, condition.kind === 'jump' ? (condition.value ?? condition) : condition))
    : !directives('when').length || {};
  // A stage that a parameter's default skips is there to be run with another value.
  withEnvironment(g, define, () =>
    isTaken === false ? run(g.copy()) : branch(g, isTaken, (state, holds) => holds && run(state), true),
  );
}

/** A parameter has its default or one of its choices, or whatever a person types. */
function declareParameter(g: Groovy, options: Value): void {
  if (options.kind !== 'map') return;
  const [named, fallback, choices] = ['name', 'defaultValue', 'choices'].map((key) => options.entries.get(key));
  if (named?.kind !== 'string' || !named.text[0]) return;
  const [name, at] = [t.flat(named.text), named.text[0]];
  const typed = stringOf(t.hole(`\${params.${name}}`, at));
  let values: Value[] = [typed];
  if (choices?.kind === 'list') values = choices.items;
  else if (choices?.kind === 'string') values = t.split(choices.text, /\n/g).map(stringOf);
  else if (fallback?.kind === 'scalar') values = [fallback, scalar(t.flat(fallback.text) !== 'true', at)];
  else if (fallback?.kind === 'string') values = [fallback, typed];
  values = values.filter((value) => t.flat(printed(value, at)));
  const value = values.length ? g.trace.choose(values) : typed;
  g.params.set(name, value);
  g.env.set(name, { ...t.wordOf(printed(value, at), at), name: t.respell(named.text, name)[0] });
}

export function callStep(g: Groovy, node: Call): Value | undefined {
  const { name } = node;
  const at = g.at(node);
  const block = blockOf(node);
  if (block && /^(?:pipeline|stage|matrix)$/.test(name) && !g.functions.has(name)) return void runSection(g, block);
  if (name === 'parameters' && node.args[0]?.kind === 'list') {
    for (const item of node.args[0].items) declareParameter(g, evaluate(g, (item as Call).args?.[0] ?? item));
    return undefined;
  }
  const args = node.args.map((argument) => evaluate(g, argument));
  const defined = g.functions.get(name);
  const callee: Value | undefined = defined ? { kind: 'closure', node: defined, scope: g.globals } : g.get(name);
  if (callee?.kind === 'closure') return callClosure(g, callee, args);

  const [first] = args;
  const option = (key: string): Value | undefined => (first?.kind === 'map' ? first.entries.get(key) : undefined);
  const textOf = (key: string): t.Text | undefined => {
    const value = first?.kind === 'map' ? option(key) : first;
    return value && printed(value, at);
  };
  switch (name) {
    case 'sh':
    case 'pwsh':
    case 'powershell': {
      const source = textOf('script');
      if (source?.length && name === 'sh') runShell(g.trace, { source: withoutGroovyNames(g, source) }, g, 'sh');
      else if (source?.length) runPowerShell(g.trace, source, g, name === 'pwsh' ? 'standard' : 'either');
      return undefined;
    }
    case 'bat': {
      const source = textOf('script');
      return void (source?.length && runBatch(g.trace, source, g));
    }
    case 'dir':
    case 'ws': {
      const { cwd } = g;
      g.cwd = name === 'dir' ? resolve(cwd, t.known(textOf('path'))) : undefined;
      runClosures(g, args);
      return void (g.cwd = cwd);
    }
    case 'withEnv': {
      const settings = (first?.kind === 'list' ? first.items : []).map((item) => t.wordOf(printed(item, at), at));
      return void withEnvironment(
        g,
        () => settings.forEach((setting) => setFromWord(g.env, setting)),
        () => runClosures(g, args),
      );
    }
    case 'git':
    case 'checkout':
      // Only `checkout scm` is surely this repository.
      if (g.cwd && !/\bscm\b(?!:)/.test(t.flat(g.text(node))))
        g.locate = mounted([{ at: g.cwd, from: undefined }], g.locate);
      return undefined;
    case 'writeFile':
      g.trace.generates ||= t.flat(textOf('file') ?? []).endsWith('.tf');
      return void g.trace.write(g, t.known(textOf('file')), textOf('text') ?? t.hole('…', at));
    case 'writeJSON': {
      const json = option('json') && toJson(option('json')!, at);
      if (json && option('file')) g.trace.write(g, t.known(textOf('file')), json);
      return json && stringOf(json);
    }
    case 'readJSON':
      return option('text') && fromJson(textOf('text')!, at);
    case 'toJson':
    case 'new JsonBuilder':
      return first && stringOf(toJson(first, at));
    case 'new StringBuilder':
    case 'new StringBuffer':
      return first?.kind === 'string' ? first : stringOf([]);
    case 'sprintf':
      return formatted(args.length === 2 && args[1]!.kind === 'list' ? [first!, ...args[1]!.items] : args, at);
    case 'new ArrayList':
      return first ? undefined : { kind: 'list', items: [] };
    case 'pwd':
      return g.cwd && !first ? stringOf(pathText(g.cwd, at)) : undefined;
    case 'error':
      return void (g.ended = 'throw');
  }
  runClosures(g, args);
  return undefined;
}
