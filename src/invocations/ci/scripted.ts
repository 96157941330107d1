// Pipelines that are little more than a script with an environment.

import path from 'node:path';
import { pathText } from '../paths.ts';
import * as t from '../text.ts';
import { inPlace, resolve, type Process, type Trace } from '../trace.ts';
import { runInShell } from './shells.ts';
import { setVariables, substitute, type Yaml } from './yaml.ts';

const BASH_ENV = '/circleci/env';

/** A new job: it starts in the checkout, with variables that name folders. */
function start(trace: Trace, root: string, node: Yaml, folders: Record<string, string>): Process {
  const at = node.location;
  trace.written = new Map();
  const env = new Map(Object.entries(folders).map(([name, folder]) => [name, t.wordOf(pathText(folder, at), at)]));
  return { env, cwd: root, locate: inPlace };
}

/** Commands that share one shell. An item that is not a string, such as a pipe, is left out. */
const scriptOf = (commands: Yaml[], owner: Yaml): t.Text =>
  t.join(
    commands.filter(({ isCollection }) => !isCollection).map(({ word }) => word.text),
    t.literal('\n', owner.location),
  );

/** Runs each step of Bitbucket Pipelines, wherever it stands among branches, stages and parallel groups. */
export function runBitbucket(trace: Trace, pipeline: Yaml, root: string): void {
  const nodes = new Set([pipeline.get('pipelines')]);
  for (const node of nodes) {
    const script = node.get('script');
    if (script.exists)
      runInShell(trace, 'bash', scriptOf(script.list, node), start(trace, root, node, { BITBUCKET_CLONE_DIR: root }));
    else if (node.isCollection)
      for (const child of [...node.list, ...Array.from(node.entries.values(), ({ value }) => value)]) nodes.add(child);
  }
}

/** Runs an AWS CodeBuild specification, whose phases share one shell. */
export function runCodeBuild(trace: Trace, spec: Yaml, root: string): void {
  const process = start(trace, root, spec, { CODEBUILD_SRC_DIR: root });
  // An empty value is there to be overridden by the project.
  setVariables(process.env, spec.get('env', 'variables'), (node) =>
    node.string ? node.word : t.unknownWord('…', node.location),
  );
  const commands = ['install', 'pre_build', 'build', 'post_build'].flatMap((phase) =>
    ['commands', 'finally'].flatMap((key) => spec.get('phases', phase, key).list),
  );
  const shell = spec.get('env', 'shell').string ?? 'sh';
  runInShell(trace, shell.replace(/^\/bin\/|\.exe$/g, ''), scriptOf(commands, spec), process);
}

/** Runs the `run` steps of each job of a CircleCI configuration. */
export function runCircle(trace: Trace, config: Yaml, root: string): void {
  const expand = ({ word }: Yaml): t.Word =>
    substitute(word, /<<[ #^/]*(?:parameters|pipeline)\.[^<>]*>>/g, () => undefined);
  for (const { value: job } of config.get('jobs').entries.values()) {
    const process = start(trace, root, job, { BASH_ENV });
    setVariables(process.env, job.get('environment'), expand);
    const home = job.get('working_directory').string ?? '~/project';
    const isMoved = job.get('steps').list.some((step) => step.get('checkout', 'path').exists);
    for (const step of job.get('steps').list) {
      // A reusable command may export other values.
      const used = config.get('commands', step.string ?? [...step.entries.keys()][0] ?? '');
      for (const [, name] of used.exists ? t.flat(used.word.text).matchAll(/\bexport (\w+)=/g) : [])
        process.env.set(name!, t.unknownWord(`$${name}`, step.location));
      const run = step.get('run');
      const command = run.isCollection ? run.get('command') : run;
      if (!command.string) continue;
      const env = new Map(process.env);
      setVariables(env, run.get('environment'), expand);
      const folder = run.get('working_directory').exists ? t.known(expand(run.get('working_directory')).text) : '.';
      const cwd = isMoved ? undefined : resolve(root, folder?.replace(home, '.'));
      const exports = trace.written.has(resolve(root, BASH_ENV)!) ? t.literal('. "$BASH_ENV"\n', command.location) : [];
      const shell = (run.get('shell').string ?? job.get('shell').string ?? 'bash').replace(/^\S*\/| .*/g, '');
      runInShell(trace, shell, [...exports, ...expand(command).text], { ...process, env, cwd });
    }
  }
}

/** Runs each task of a Taskfile. Each command has a shell of its own, and `{{.NAME}}` is pasted in before it starts. */
export function runTaskfile(trace: Trace, file: Yaml): void {
  const folder = path.dirname(file.location.file);
  for (const { value: task } of file.get('tasks').entries.values()) {
    const expand = (node: Yaml): t.Word => {
      // A value such as `{ sh: … }` is a command's output.
      if (!node.string) return t.unknownWord('…', node.location);
      return substitute(node.word, /\{\{ *(?:\.(\w+) *|[^{}]*)\}\}/g, ([, name = '']) => {
        const value = [task, file].map((level) => level.get('vars', name)).find(({ exists }) => exists);
        return value?.string && !value.string.includes('{{') ? trace.choose([value.word.text, undefined]) : undefined;
      });
    };
    const process = start(trace, folder, task, {});
    for (const level of [file, task]) setVariables(process.env, level.get('env'), expand);
    if (task.get('dir').exists) process.cwd = resolve(folder, t.known(expand(task.get('dir')).text));
    for (const item of task.entries.size ? [...task.get('cmds').list, task.get('cmd')] : task.list) {
      const command = item.isCollection ? item.get('cmd') : item;
      // Go's template actions can leave out part of a command.
      if (command.string && !/\{\{-? *(?:if|range|with)\b/.test(command.string))
        runInShell(trace, 'bash', expand(command).text, process);
    }
  }
}
