import path from 'node:path';
import { memoize } from '../../module/memoize.ts';
import { Conditions } from '../conditions.ts';
import { pathText } from '../paths.ts';
import { runPowerShell } from '../powershell/run.ts';
import { runShell } from '../shell/run.ts';
import * as t from '../text.ts';
import { inPlace, resolve, type Process, type Trace } from '../trace.ts';
import { setVariables, substitute, Yaml } from './yaml.ts';

const KEYWORDS =
  /^(?:\.|(?:default|include|stages|variables|workflow|image|services|cache|before_script|after_script|spec)$)/;

/** Runs each job of a GitLab pipeline. */
export function runGitlab(trace: Trace, file: Yaml, root: string): void {
  const pipeline = withIncludes(trace, file, root, new Set([file]));
  for (const [name, { value: job }] of pipeline.entries) {
    if (!KEYWORDS.test(name)) runJob(trace, pipeline, job, root);
  }
  if (trace.invocations.length || !pipeline.get('include').exists) return;
  // The jobs are in an included template, and this file only gives them variables.
  const env = environmentOf(trace, pipeline, [], root);
  trace.invoke({ env, cwd: resolve(root, t.known(env.get('TF_ROOT')?.text ?? [])), locate: inPlace }, 'terraform');
}

/** A file merged over the local files that it always includes. */
function withIncludes(trace: Trace, file: Yaml, root: string, seen: Set<Yaml>): Yaml {
  return file.get('include').list.reduceRight((merged, item) => {
    const name = item.entries.size > 1 ? undefined : (item.string ?? item.get('local').string);
    const included = name ? Yaml.read(trace, path.join(root, name)) : undefined;
    if (!included || seen.has(included)) return merged;
    // A job, its variables, and one of them.
    return merged.over(
      trace.step(() => withIncludes(trace, included, root, seen.add(included))),
      3,
    );
  }, file);
}

function runJob(trace: Trace, pipeline: Yaml, job: Yaml, root: string): void {
  /** The job and what it extends, the one that wins last. */
  const lineage = (node: Yaml): Yaml[] =>
    trace.step(() => [...node.get('extends').list.flatMap((name) => lineage(pipeline.get(name.string ?? ''))), node]);
  const levels = lineage(job);
  const setting = (key: string): Yaml | undefined => settingOf(pipeline, levels, key);
  // What comes from an included file may change the folder.
  let isComplete = levels.every((level) => level.exists);
  const commands = (item: Yaml): t.Text[] => {
    const node = referenced(pipeline, item);
    isComplete &&= node.exists;
    if (!node.isCollection) return node.exists ? [node.word.text] : [];
    return node.entries.size ? [] : trace.step(() => node.list.flatMap(commands));
  };
  const lines = ['before_script', 'script'].flatMap((key) =>
    setting(key)?.list.length ? commands(setting(key)!) : [],
  );

  const env = environmentOf(trace, pipeline, levels, root);
  const script = t.join(lines, t.literal('\n', job.location));
  const source = t.replace(script, /\$\[\[ *inputs\..*?\]\]/g, ([label], matched) =>
    t.hole(label, t.extent(matched, job.location)),
  );
  const process: Process = { env, cwd: isComplete ? root : undefined, locate: inPlace };
  trace.written = new Map();
  if (!source.length) return;
  if (setting('tags')?.list.some((tag) => /windows/i.test(tag.string ?? '')))
    runPowerShell(trace, source, process, 'either');
  // The runner takes bash where the image has it.
  else runShell(trace, { source }, process, 'sh');
}

const settingOf = (pipeline: Yaml, levels: Yaml[], key: string): Yaml | undefined =>
  [pipeline, pipeline.get('default'), ...levels].findLast((level) => level.entries.has(key))?.get(key);

const referenced = (pipeline: Yaml, node: Yaml): Yaml =>
  node.tag === '!reference' ? pipeline.get(...node.list.map((key) => key.string ?? '')) : node;

/** The variables of a job, given it and what it extends. */
function environmentOf(trace: Trace, pipeline: Yaml, levels: Yaml[], root: string): Process['env'] {
  const raw: Process['env'] = new Map([
    ['CI_PROJECT_DIR', t.wordOf(pathText(root, pipeline.location), pipeline.location)],
  ]);
  const open = (node: Yaml): t.Word => t.unknownWord('…', node.location);
  const valueOf = (item: Yaml): t.Word => {
    const node = referenced(pipeline, item);
    const value = node.entries.has('value') ? node.get('value') : node;
    // An empty value, or one with a description, is there to be filled in when the pipeline is started.
    const isOpen =
      !value.exists ||
      value.string === '' ||
      (node.entries.has('description') && (value === node || trace.choose([false, true])));
    return isOpen ? open(item) : value.typedWord;
  };
  const inherits = settingOf(pipeline, levels, 'inherit')?.get('variables').exists !== true;
  for (const level of [...(inherits ? [pipeline] : []), ...levels])
    setVariables(raw, referenced(pipeline, level.get('variables')), valueOf);
  const matrix = settingOf(pipeline, levels, 'parallel')?.get('matrix').list ?? [];
  if (matrix.length)
    setVariables(raw, trace.choose(matrix), (node) =>
      node.exists ? trace.choose([...node.list, ...(node.list.length ? [] : [node])]).typedWord : open(node),
    );
  const rules = [...pipeline.get('workflow', 'rules').list, ...(settingOf(pipeline, levels, 'rules')?.list ?? [])];
  for (const rule of rules) setVariables(raw, rule.get('variables'), open);
  const tests = ['only', 'except'].flatMap((key) => settingOf(pipeline, levels, key)?.get('variables').list ?? []);
  const conditions = new Conditions().and(
    [...tests, ...rules.map((rule) => rule.get('if'))].map(({ string }) => string).join(' '),
  );
  for (const [name, word] of conditions.over(raw)) raw.set(name, word);
  for (const name of reportedVariables(pipeline)) if (raw.has(name)) raw.set(name, open(pipeline));

  trace.handle(raw);
  const expand = (word: t.Word, seen: string[]): t.Word =>
    substitute(word, /\$(?:\$|\[\[.*?\]\]|(\w+)|\{(\w+)\})/g, ([match, plain, braced], at) => {
      const name = plain ?? braced ?? '';
      if (match === '$$') return t.literal('$', at);
      return raw.has(name) && !seen.includes(name)
        ? trace.step(() => expand(raw.get(name)!, [...seen, name]).text)
        : undefined;
    });
  return new Map([...raw].map(([name, word]) => [name, { ...expand(word, [name]), name: word.name }]));
}

/** The names that jobs may pass on in a dotenv report, which wins over `variables`. */
const reportedVariables = memoize((pipeline: Yaml): string[] => {
  const reporters = [...pipeline.entries.values()].filter(
    ({ value }) => value.get('artifacts', 'reports', 'dotenv').exists,
  );
  const lines = reporters.flatMap(({ value }) => value.get('script').list.map((line) => line.string ?? ''));
  return lines.join('\n').match(/\b\w+(?==)/g) ?? [];
});
