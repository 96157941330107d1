import { launch, setFromWord } from './programs.ts';
import { extent, flat, known, slice, split, word, type Style, type Word } from './text.ts';
import { mounted, resolve, type Mount, type Process, type Trace } from './trace.ts';

const DOCKER_SWITCHES = /^(?:-[ditP]+|--(?:rm|init|interactive|tty|detach|privileged|read-only))$/;

const verbatim: Style['write'] = (parts) =>
  parts.map((part) => (typeof part === 'string' ? part : part.source)).join('');

/** Follows the arguments of `docker run`. */
export function runContainer(trace: Trace, args: Word[], host: Process): void {
  const env: Process['env'] = new Map();
  const fromFiles: Process['env'] = new Map();
  const mounts: Mount[] = [];
  let cwd: string | undefined;
  let entrypoint: Word | undefined;
  let at = 0;
  for (; flat(args[at]?.text ?? []).startsWith('-'); at++) {
    const { text, site } = args[at]!;
    if (DOCKER_SWITCHES.test(flat(text))) continue;
    const [option, equals] = /^[^=]*(=?)/.exec(flat(text))!;
    const value = equals ? { text: slice(text, option.length), site } : args[++at];
    const [from, target] = known(value?.text)?.split(':') ?? [];
    if (!value) return;
    if (/^(?:-w|--workdir)=?$/.test(option)) cwd = resolve('/', known(value.text));
    else if (option.startsWith('--entrypoint')) entrypoint = value;
    else if (option.startsWith('--env-file')) {
      // Docker takes each line as it is, quotes and all.
      const lines = split(trace.read(host, known(value.text)) ?? [], /\n/g).filter((line) => flat(line));
      for (const line of lines) setFromWord(fromFiles, word(line, extent(line, line[0]!), { write: verbatim }));
    } else if (/^(?:-v|--volume)=?$/.test(option) && target) {
      const folder = resolve(host.cwd, from);
      mounts.push({ at: resolve('/', target)!, from: folder && host.locate(folder) });
    } else if (/^(?:-e|--env)=?$/.test(option) && !setFromWord(env, value) && host.env.has(flat(value.text))) {
      env.set(flat(value.text), host.env.get(flat(value.text))!);
    }
  }
  const process = { env: new Map([...fromFiles, ...env]), cwd, locate: mounted(mounts) };
  runImage(trace, flat(args[at]?.text ?? []), entrypoint ? [entrypoint] : [], args.slice(at + 1), process);
}

/** Follows a container's command. With no `entrypoint`, the image's own holds. */
export function runImage(trace: Trace, image: string, entrypoint: Word[], args: Word[], process: Process): void {
  const isTerraform = /(?:hashicorp\/terraform|opentofu\/opentofu)(?:[:@]|$)/.test(image);
  if (isTerraform && !entrypoint.length) trace.invoke(process, 'terraform', args);
  else launch(trace, [...entrypoint, ...args], process);
}
