import path from 'node:path';
import { Conditions } from '../conditions.ts';
import { stringOf, type Data } from '../data.ts';
import { pathText } from '../paths.ts';
import { setFromWord } from '../programs.ts';
import * as t from '../text.ts';
import { inPlace, mounted, resolve, type Mount, type Process, type Trace } from '../trace.ts';
import { evaluateExpression, memberOf, type Contexts } from './expressions.ts';
import { filesUsed, leadsTo, mayRunTerraform } from './references.ts';
import { runInShell } from './shells.ts';
import { setVariables, substitute, Yaml } from './yaml.ts';

const ENV_FILE = '/github/env';
const OUTPUT_FILE = '/github/output';

/** What the jobs of one run of a workflow share. */
interface Run {
  /** By lower-case name. */
  inputs: Map<string, Data>;
  /** The outputs of each job so far. */
  needs: Map<string, Process['env']>;
}

/** What a step leaves for the later ones. */
type Results = Record<'variables' | 'outputs', Process['env']>;

const open = (name: string, at: t.Site['location']): t.Word => t.unknownWord(`$${name}`, at);

const hasBearing = (text: string): boolean => mayRunTerraform(text) || text.includes('GITHUB_ENV');

/** Runs each job of a workflow, or the steps of a composite action. `given` are the inputs from a calling workflow. */
export function runWorkflow(trace: Trace, workflow: Yaml, root: string, given?: Map<string, Data>): void {
  const inputs = new Map<string, Data>();
  for (const event of ['workflow_dispatch', 'workflow_call']) {
    for (const [name, { value }] of workflow.get('on', event, 'inputs').entries) {
      const choices = value.get('options').list.map((option) => stringOf(option.word.text));
      const fallback = value.get('default');
      const options = choices.length
        ? choices
        : [fallback.string && !fallback.string.includes('${{') ? fallback.data : undefined, undefined];
      const chosen = options[0] && (given ? options[0] : trace.choose(options));
      if (chosen) inputs.set(name.toLowerCase(), chosen);
    }
  }
  const run: Run = { inputs: new Map([...inputs, ...(given ?? [])]), needs: new Map() };
  for (const [name, { value: job }] of workflow.get('jobs').entries)
    run.needs.set(name, new Job(trace, workflow, job, root, run).run());
  // An action runs in its caller's repository.
  if (workflow.get('runs', 'steps').exists) new Job(trace, workflow, workflow.get('runs'), undefined, run).run();
}

class Job implements Contexts {
  private env: Process['env'] = new Map();
  private conditions: Conditions;
  private readonly matrix: Data;
  private readonly outputs = new Map<string, Process['env']>();

  constructor(
    private readonly trace: Trace,
    private readonly workflow: Yaml,
    private readonly job: Yaml,
    private readonly root: string | undefined,
    private readonly shared: Run,
    private readonly mounts: Mount[] = [],
  ) {
    this.conditions = new Conditions().and(job.get('if').string);
    const matrix = job.get('strategy', 'matrix');
    const included = matrix.get('include').list;
    const axes = [...matrix.entries].filter(
      ([name, { value }]) => !/^(?:in|ex)clude$/.test(name) && value.list.length && value.isCollection,
    );
    const isOpen = matrix.get('exclude').exists || (axes.length > 0 && included.length > 0);
    const chosen = axes.map(([name, { value }]) => [name, trace.choose(value.list).data] as const);
    this.matrix = isOpen
      ? stringOf([])
      : included.length
        ? trace.choose(included).data
        : { kind: 'map', entries: new Map(chosen) };
  }

  choose<T>(options: T[]): T {
    return this.trace.choose(options);
  }

  print(value: Data, at: t.Site['location']): t.Text {
    return 'text' in value
      ? value.text
      : t.because('actions-collection', t.literal(value.kind === 'list' ? 'Array' : 'Object', at));
  }

  lookUp(names: string[]): Data | undefined {
    return this.conditions.known(names.at(-1)!, this.valueOf(names));
  }

  private valueOf([context, ...names]: string[]): Data | undefined {
    const [name = '', second = '', third = ''] = names;
    if (context === 'matrix') return memberOf(this.matrix, names);
    if (context === 'inputs') return this.shared.inputs.get(name.toLowerCase());
    if (context === 'github' && name === 'event' && second === 'inputs')
      return this.shared.inputs.get(third.toLowerCase());
    const variable = context === 'github' && name === 'workspace' ? 'GITHUB_WORKSPACE' : context === 'env' && name;
    const outputs = context === 'steps' ? this.outputs : context === 'needs' ? this.shared.needs : undefined;
    const word = variable ? this.env.get(variable) : outputs?.get(name)?.get(third);
    return word && stringOf(word.text);
  }

  private expand(word: t.Word): t.Word {
    return substitute(word, /\$\{\{((?:'[^']*'|(?!\$\{\{)[^'])*?)\}\}/g, ([, source], at) =>
      evaluateExpression(source!, at, this),
    );
  }

  private setting(node: Yaml): string | undefined {
    return node.exists ? t.known(this.expand(node.word).text) : undefined;
  }

  private withVariables(mapping: Yaml): Process['env'] {
    this.trace.handle(this.env);
    const env = new Map(this.env);
    setVariables(env, mapping, (node) => this.expand(node.typedWord));
    return env;
  }

  /** Gives the job's outputs. */
  run(): Process['env'] {
    const { trace, job, root } = this;
    const constants = { GITHUB_WORKSPACE: root, GITHUB_ENV: ENV_FILE, GITHUB_OUTPUT: OUTPUT_FILE };
    for (const [name, value] of Object.entries(constants)) {
      if (value) this.env.set(name, t.wordOf(pathText(value, job.location), job.location));
    }
    for (const level of [this.workflow, job]) this.env = this.withVariables(level.get('env'));
    trace.written = new Map();
    this.runSteps();
    this.callWorkflow();
    const outputs: Process['env'] = new Map();
    setVariables(outputs, job.get('outputs'), (node) => this.expand(node.word));
    return outputs;
  }

  /** Gives the variables that the steps have set for later ones. */
  private runSteps(): Process['env'] {
    const set: Process['env'] = new Map();
    for (const step of this.job.get('steps').list) {
      const { env, conditions } = this;
      this.conditions = conditions.and(step.get('if').string);
      this.env = this.conditions.over(this.withVariables(step.get('env')));
      const action = this.usedBy(step);
      const { variables, outputs } = this.trace.step(() => {
        if (action) return this.callAction(step, action);
        this.runStep(step);
        return { variables: this.takeFile(ENV_FILE), outputs: this.takeFile(OUTPUT_FILE) };
      });
      [this.env, this.conditions] = [env, conditions];
      for (const values of step.get('if').exists ? [variables, outputs] : [])
        for (const name of values.keys()) values.set(name, open(name, step.location));
      for (const [name, word] of variables) for (const target of [env, set]) target.set(name, word);
      this.outputs.set(step.get('id').string ?? '', outputs);
    }
    return set;
  }

  /** The workflow or action of this repository that a job or a step uses, if it runs Terraform or sets variables. */
  private usedBy(node: Yaml): Yaml | undefined {
    const uses = node.get('uses').string;
    const locate = mounted(this.mounts, inPlace);
    if (!uses?.startsWith('./') || !this.root) return undefined;
    const files = filesUsed(uses).flatMap((name) => locate(path.resolve(this.root!, name)) ?? []);
    const file = files.find((name) => leadsTo(this.trace.workspace, name, hasBearing));
    return file ? Yaml.read(this.trace, file) : undefined;
  }

  private inputsFrom(node: Yaml): Map<string, Data> {
    return new Map(
      Array.from(node.get('with').entries, ([name, { value }]) => [
        name.toLowerCase(),
        value.data.kind === 'scalar' ? value.data : stringOf(this.expand(value.word).text),
      ]),
    );
  }

  private callWorkflow(): void {
    const { trace, job, root } = this;
    const called = this.usedBy(job);
    if (called) trace.step(() => runWorkflow(trace, called, root!, this.inputsFrom(job)));
  }

  /** Runs the steps of a composite action, and passes on what they give to the later steps. */
  private callAction(step: Yaml, action: Yaml): Results {
    const inputs = new Map<string, Data>();
    for (const [name, { value }] of action.get('inputs').entries)
      if (value.get('default').exists)
        inputs.set(name.toLowerCase(), stringOf(this.expand(value.get('default').word).text));
    const shared = { inputs: new Map([...inputs, ...this.inputsFrom(step)]), needs: new Map() };
    const inner = new Job(this.trace, action, action.get('runs'), this.root, shared, this.mounts);
    inner.env = new Map(this.env);
    const variables = inner.runSteps();
    const outputs: Process['env'] = new Map();
    setVariables(outputs, action.get('outputs'), (node) => inner.expand(node.get('value').word));
    return { variables, outputs };
  }

  /** The `NAME=value` lines that a step has written for the later ones. */
  private takeFile(file: string): Process['env'] {
    const text = this.trace.written.get(path.resolve(file)) ?? [];
    const values: Process['env'] = new Map();
    if (!text[0]) return values;
    this.trace.written = new Map(this.trace.written).set(path.resolve(file), []);
    const isOpen = t.flat(text).includes('<<');
    for (const line of t.split(text, /\n/g)) {
      const name = /^\w+(?==|<<)/.exec(t.flat(line))?.[0];
      if (name && isOpen) values.set(name, open(name, text[0]));
      else setFromWord(values, t.wordOf(line, text[0]));
    }
    return values;
  }

  private runStep(step: Yaml): void {
    const { trace, root } = this;
    const uses = step.get('uses').string ?? '';
    const folder = (node: Yaml): string | undefined => (node.exists ? resolve(root, this.setting(node)) : root);
    const process = { env: this.env, cwd: root, locate: mounted(this.mounts, inPlace) };
    if (uses.startsWith('actions/checkout@')) {
      const at = folder(step.get('with', 'path'));
      const name = step.get('with', 'repository').string ?? '';
      const isOwn =
        /^$|github\.(?:repository|event\.pull_request\.head\.repo)/.test(name) ||
        path.basename(name) === path.basename(root ?? '');
      if (at) this.mounts.push({ at, from: isOwn ? root : undefined });
    } else if (/^dflook\/(?:terraform|tofu)-(?:plan|apply|destroy|check)/.test(uses)) {
      trace.invoke({ ...process, cwd: folder(step.get('with', 'path')) }, 'terraform');
    }
    if (!step.get('run').string) return;
    const option = (name: string): Yaml =>
      [step, this.job.get('defaults', 'run'), this.workflow.get('defaults', 'run')]
        .find((level) => level.get(name).exists)
        ?.get(name) ?? step.get(name);
    const runner = this.job.get('runs-on').list.map((label) => this.setting(label) ?? '');
    const shell = option('shell').string ?? (/windows/i.test(runner.join()) ? 'pwsh' : 'bash');
    const source = this.expand(step.get('run').word).text;
    process.cwd = folder(option('working-directory'));
    runInShell(trace, /^\w*/.exec(shell)![0], source, process);
  }
}
