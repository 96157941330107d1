import path from 'node:path';
import { Conditions } from '../conditions.ts';
import { stringOf, type Data } from '../data.ts';
import { pathText } from '../paths.ts';
import { runPowerShell } from '../powershell/run.ts';
import { launch } from '../programs.ts';
import * as t from '../text.ts';
import { inPlace, resolve, type Process, type Trace } from '../trace.ts';
import { commandLineWords } from '../windows.ts';
import { defaultsOf, parametersOf, parameterValue } from './azure-parameters.ts';
import { evaluateExpression, memberOf, type Contexts } from './expressions.ts';
import { leadsTo, mayRunTerraform } from './references.ts';
import { runInShell } from './shells.ts';
import { setVariables, substitute, Yaml } from './yaml.ts';

/** What a stage, job or step inherits. */
interface Level {
  /** By lower-case name. */
  variables: Map<string, t.Word>;
  conditions: Conditions;
  isWindows: boolean;
  /** Unknown when the job checks out another repository. */
  root: string | undefined;
}

const ROOTS = ['build.sourcesdirectory', 'system.defaultworkingdirectory', 'build.repository.localpath'];
const BATCH_SYNTAX = / \^$|^\s*set +"?\w+=|%[a-z_]\w{2,}%/im;
const CHILDREN = /^(?:extends|stages|jobs|steps|strategy|runOnce|rolling|canary|preDeploy|deploy|\$\{\{.*)$/;

/** Runs the steps of an Azure pipeline or template. */
export function runAzure(trace: Trace, pipeline: Yaml, root: string): void {
  const run = new AzurePipeline(trace, pipeline, root, parametersOf(trace, pipeline), new Set());
  run.walk(pipeline, { variables: new Map(), conditions: new Conditions(), isWindows: false, root });
}

/** One file of a pipeline. */
class AzurePipeline {
  private readonly source: string;

  constructor(
    private readonly trace: Trace,
    private readonly file: Yaml,
    private readonly repository: string,
    private readonly parameters: Map<string, Data>,
    /** Variables that a script sets as it runs. */
    private readonly changing: Set<string>,
  ) {
    this.source = file.fileText;
    for (const [, name] of this.source.matchAll(/task\.setvariable (?:\w+=\w+; *)*variable=([\w.]+)/gi))
      changing.add(name!.toLowerCase());
  }

  /** The template of this repository that a node names, with the parameters that it is given, if its text `matters`. */
  private template(node: Yaml, level: Level, matters: (text: string) => boolean): AzurePipeline | undefined {
    const { trace, repository } = this;
    const name = node.get('template').string?.replace(/@self$/, '');
    const folder = name?.startsWith('/') ? repository : path.dirname(this.file.location.file);
    const target = name && path.join(folder, name);
    const file = target && leadsTo(trace.workspace, target, matters) && Yaml.read(trace, target);
    if (!file) return undefined;
    const given = node.get('parameters').entries;
    // A parameter that is given under a condition hides which have their default.
    const parameters = [...given.keys()].some((key) => key.startsWith('${{'))
      ? new Map<string, Data>()
      : defaultsOf(file);
    for (const [key, { value }] of given) {
      const passedOn = /^\$\{\{ *parameters\.(\w+) *\}\}$/.exec(value.string ?? '')?.[1];
      const data = passedOn
        ? this.parameters.get(passedOn)
        : parameterValue(file, key, value, (word) => this.templated(word, level));
      if (data) parameters.set(key, data);
      else parameters.delete(key);
    }
    return new AzurePipeline(trace, file, repository, parameters, this.changing);
  }

  walk(node: Yaml, outer: Level): void {
    this.trace.handle(outer.variables);
    const conditions = outer.conditions.and(node.get('condition').string);
    const level = { ...outer, conditions, variables: new Map(conditions.over(outer.variables)) };
    const pool = node.get('pool');
    if (pool.exists)
      level.isWindows = /windows|vs20/i.test(
        pool.get('vmImage').string ?? pool.get('name').string ?? pool.string ?? '',
      );
    if (
      node
        .get('steps')
        .list.some((step) => !/^(?:self|none)$/.test(step.get('checkout').string ?? 'self') || step.get('path').exists)
    )
      level.root = undefined;
    this.define(node.get('variables'), level, false);
    const legs = [...node.get('strategy', 'matrix').entries.values()];
    if (legs.length) this.define(this.trace.choose(legs).value, level, false);
    if (node.entries.has('steps') && node !== this.file) this.trace.written = new Map();
    this.trace.step(() => {
      this.runStep(node, level);
      const template = this.template(node, level, (text) => mayRunTerraform(text) || /task\.setvariable/i.test(text));
      template?.walk(template.file, level);
      for (const [key, { value }] of node.entries) {
        const inner = key.startsWith('${{') ? { ...level, conditions: conditions.and(this.testsOf(key)) } : level;
        if (CHILDREN.test(key)) for (const child of value.list) this.walk(child, inner);
      }
    });
  }

  /** What a `${{ … }}` key tests. An `else` stands for the tests before it. */
  private testsOf(key: string): string | undefined {
    if (/^\$\{\{ *else/.test(key)) return this.source.match(/\$\{\{ *(?:else)?if .*/g)?.join(' ');
    return /^\$\{\{ *if\b/.test(key) ? key : undefined;
  }

  private define(variables: Yaml, level: Level, isConditional: boolean): void {
    const set = (key: Yaml, value: Yaml): void => {
      const isOpen = isConditional || !value.exists || /^$|^\$\[/.test(value.string ?? '-');
      const word = isOpen ? t.unknownWord(`$(${key.string})`, key.location) : this.templated(value.word, level);
      level.variables.set(key.string?.toLowerCase() ?? '', {
        ...word,
        name: t.respell(key.word.text, key.string ?? '')[0],
      });
    };
    for (const item of variables.list) {
      const template = this.template(item, level, () => true);
      if (template) this.trace.step(() => template.define(template.file.get('variables'), level, isConditional));
      else if (item.entries.has('name') && item.entries.has('value')) set(item.get('name'), item.get('value'));
      else if (item === variables || !(item.entries.has('group') || item.entries.has('template'))) {
        for (const [name, { key, value }] of item.entries) {
          if (name.startsWith('${{')) this.define(value, level, true);
          else set(key, value);
        }
      }
    }
  }

  /** Fills in `${{ … }}`, as happens when the pipeline is compiled. */
  private templated(word: t.Word, { variables, conditions }: Level): t.Word {
    const contexts: Contexts = {
      choose: (options) => this.trace.choose(options),
      lookUp: ([context, name = '', ...rest]) => {
        const variable = context === 'variables' && variables.get([name, ...rest].join('.').toLowerCase());
        return variable
          ? stringOf(variable.text)
          : context === 'parameters'
            ? conditions.known(rest.at(-1) ?? name, memberOf(this.parameters.get(name), rest))
            : undefined;
      },
      print(value, at) {
        if (!('text' in value)) return t.hole('…', at);
        const word = value.kind === 'scalar' && { true: 'True', false: 'False' }[t.flat(value.text)];
        return word ? t.because('capital-bool', t.literal(word, at)) : value.text;
      },
    };
    return substitute(word, /\$\{\{((?:(?!\$\{\{)[^])*?)\}\}/g, ([, source], at) =>
      evaluateExpression(source!, at, contexts),
    );
  }

  /** Fills in `$(name)`, as happens just before a step runs. `$(pwd)` and the like are left for the shell. */
  private withMacros(word: t.Word, level: Level, seen: string[] = []): t.Word {
    return substitute(word, /\$\((?!pwd\))([\w.-]+)\)/g, ([, written], at) => {
      const name = written!.toLowerCase();
      if (ROOTS.includes(name)) return level.root === undefined ? undefined : pathText(level.root, at);
      const variable = this.changing.has(name) || seen.includes(name) ? undefined : level.variables.get(name);
      return variable && this.trace.step(() => this.withMacros(variable, level, [...seen, name]).text);
    });
  }

  private runStep(step: Yaml, level: Level): void {
    const { trace } = this;
    const expand = (node: Yaml): t.Word => this.withMacros(this.templated(node.word, level), level);
    const task = step.get('task').string?.replace(/@.*/, '').toLowerCase();
    const input = (...names: string[]): Yaml | undefined =>
      names.map((name) => (task ? step.get('inputs', name) : step.get(name))).find((node) => node.string);
    const shorthand = ['script', 'bash', 'pwsh', 'powershell'].find((key) => step.get(key).string);
    if (!task && !shorthand) return;

    const env: Process['env'] = new Map();
    for (const [name, word] of level.variables) {
      // The agent exports each variable under its name in capitals.
      const exported = name.toUpperCase().replaceAll('.', '_');
      const named = word.name && word.name.text !== exported ? t.because('upper-case', [word.name])[0] : word.name;
      // A `TF_VAR_` that the file uses as a macro is mapped by the steps that need it.
      const isMapped = named?.cause && name.startsWith('tf_var_') && this.source.includes(`$(${named.text})`);
      if (!this.changing.has(name) && !isMapped)
        env.set(exported, { ...this.withMacros(word, level, [name]), name: named });
    }
    setVariables(env, step.get('env'), expand);
    const folder = input('workingDirectory', 'cwd');
    const process: Process = {
      env,
      cwd: folder ? resolve(level.root, t.known(expand(folder).text)) : level.root,
      locate: inPlace,
    };

    if (task && /^terraform(?:task|cli)/.test(task)) {
      const words = [input('command'), input('commandOptions')].flatMap((node) =>
        node ? commandLineWords(expand(node), false) : [],
      );
      return trace.invoke(process, 'terraform', words);
    }
    const file = input('filePath', 'scriptPath');
    const script = shorthand ? step.get(shorthand) : input('script', 'inlineScript', 'Inline');
    const kind = shorthand ?? input('scriptType')?.string ?? (input('pwsh')?.string === 'true' ? 'pwsh' : task!);
    if (!script)
      return (
        file &&
        launch(
          trace,
          [t.wordOf(t.literal(resolve(level.root, t.known(expand(file).text)) ?? '', file.location), file.location)],
          process,
        )
      );
    const source = expand(script).text;
    const isPowerShell = /^(?:ps|(?:azure)?powershell)$/.test(kind);
    // A pool's name need not tell its system.
    const native = level.isWindows || BATCH_SYNTAX.test(t.flat(source)) ? 'cmd' : 'bash';
    const shells: Record<string, string> = { pscore: 'pwsh', batch: 'cmd', script: native, cmdline: native };
    if (isPowerShell && !level.isWindows && source.length) runPowerShell(trace, source, process, 'either');
    else runInShell(trace, isPowerShell ? 'powershell' : (shells[kind] ?? kind), source, process);
  }
}
