// Files that list containers to run.

import path from 'node:path';
import { runImage } from '../container.ts';
import { setFromWord } from '../programs.ts';
import * as t from '../text.ts';
import { mounted, resolve, type Process, type Trace } from '../trace.ts';
import { runInShell } from './shells.ts';
import { setVariables, substitute, type Yaml } from './yaml.ts';

/** Fills in `$NAME` and `${NAME}`, where `$$` is a dollar sign. */
const interpolated = (word: t.Word, valueOf?: (name: string) => t.Text | undefined): t.Word =>
  substitute(word, /\$(?:\$|(\w+)|\{([^{}]*(?:\{[^{}]*\})?)\})/g, ([match, plain, braced], at) =>
    match === '$$' ? t.literal('$', at) : valueOf?.(plain ?? braced!),
  );

/** A mapping, or a list of `NAME=value`. */
function environmentOf(node: Yaml, expand: (node: Yaml) => t.Word): Process['env'] {
  const env: Process['env'] = new Map();
  setVariables(env, node, expand);
  for (const [name, { value }] of node.entries) if (!value.exists) env.delete(name);
  for (const item of node.list) if (item.string) setFromWord(env, expand(item));
  return env;
}

/** Runs each service of a Compose file. One with no list for a command gives its environment to a later one. */
export function runCompose(trace: Trace, file: Yaml): void {
  const folder = path.dirname(file.location.file);
  const expand = ({ word }: Yaml): t.Word => interpolated(word);
  for (const { value: service } of file.get('services').entries.values()) {
    const mounts = service.get('volumes').list.flatMap((volume) => {
      const [from, at] = volume.string?.replace(/^\$\{?PWD\}?/, '.').split(':') ?? [];
      return at ? { at: path.resolve('/', at), from: from!.startsWith('.') ? resolve(folder, from) : undefined } : [];
    });
    const process = {
      env: environmentOf(service.get('environment'), expand),
      cwd: resolve('/', service.get('working_dir').string),
      locate: mounted(mounts),
    };
    const [entrypoint, command] = [service.get('entrypoint'), service.get('command')];
    if (!command.isCollection || entrypoint.string) trace.invoke(process, 'terraform');
    else
      runImage(
        trace,
        service.get('image').string ?? '',
        entrypoint.list.map(expand),
        command.list.map(expand),
        process,
      );
  }
}

/** Runs each step of a Google Cloud Build configuration. A trigger may replace the default of a substitution. */
export function runCloudBuild(trace: Trace, build: Yaml, root: string): void {
  const expand = ({ word }: Yaml): t.Word =>
    interpolated(word, (name) => {
      const fallback = build.get('substitutions', name);
      return fallback.string ? trace.choose([interpolated(fallback.word).text, undefined]) : undefined;
    });
  const workspace = path.resolve('/workspace');
  for (const step of build.get('steps').list) {
    const process = {
      env: new Map([build.get('options', 'env'), step.get('env')].flatMap((node) => [...environmentOf(node, expand)])),
      cwd: step.get('dir').exists ? resolve(workspace, t.known(expand(step.get('dir')).text)) : workspace,
      locate: mounted([{ at: workspace, from: root }]),
    };
    const [entrypoint, args] = ['entrypoint', 'args'].map((key) => step.get(key).list.map(expand));
    if (step.get('script').string) runInShell(trace, 'sh', step.get('script').word.text, process);
    else runImage(trace, step.get('name').string ?? '', entrypoint!, args!, process);
  }
}
