import path from 'node:path';
import { runMake } from './make/run.ts';
import { runShell } from './shell/run.ts';
import { flat, known, respell, shown, slice, type Text, type Word } from './text.ts';
import { mounted, resolve, type Mount, type Process, type Trace } from './trace.ts';

/** Programs that run the rest of their command line, with the options that take a value. */
const WRAPPERS = new Map([
  ['env', /^-u$/],
  ['sudo', /^-[ug]$/],
  ['timeout', /^-[ks]$/],
  ['nice', /^-n$/],
  ...['exec', 'command', 'time', 'nohup', 'stdbuf'].map((name) => [name, /^$/] as const),
]);
/** Programs that add credentials and run what follows `--`. */
const LAUNCHERS = /^(?:aws-vault|aws-okta|saml2aws|granted|doppler|op|chamber|infisical|mise|dotenvx?|devbox)$/;
const DOCKER_SWITCHES = /^(?:-[ditP]+|--(?:rm|init|interactive|tty|detach|privileged|read-only))$/;

/** The program that a word names: `terraform` for `./bin/terraform.exe`, and for an unknown `$TERRAFORM_BIN`. */
function programName({ text }: Word): string {
  const name = flat(text).replace(/^.*[/\\]|\.exe$/g, '');
  if (name !== '\uFFFC') return name;
  const variable = /\b(?:(terragrunt)|terraform|tofu|tf)(?:_?(?:bin|binary|cmd|command|exe|cli|path))?\W*$/i.exec(
    shown(text),
  );
  return variable ? (variable[1] ? 'terragrunt' : 'terraform') : name;
}

/** Follows a command line to the Terraform commands that it runs. */
export function launch(trace: Trace, argv: Word[], process: Process, input?: Text): void {
  const [program, ...args] = argv;
  if (!program) return;
  const name = programName(program);
  const words = args.map(({ text }) => flat(text));
  trace.step(() => {
    if (/^(?:terraform|tofu)(?:[-_]?v?\d[\d.]*)?$/.test(name))
      trace.invoke(process, name.startsWith('tofu') ? 'tofu' : 'terraform', args);
    else if (name === 'terragrunt') trace.invoke(process, 'terragrunt', args);
    else if (/^gitlab-(?:terraform|tofu)$/.test(name)) {
      const root = process.env.get('GITLAB_TOFU_ROOT_DIR') ?? process.env.get('TF_ROOT');
      const cwd = root
        ? resolve(known(process.env.get('CI_PROJECT_DIR')?.text) ?? process.cwd, known(root.text))
        : process.cwd;
      trace.invoke({ ...process, cwd }, 'terraform', args);
    } else if (WRAPPERS.has(name)) unwrap(trace, name, args, process);
    else if (LAUNCHERS.test(name) && words.includes('--')) launch(trace, args.slice(words.indexOf('--') + 1), process);
    else if (/^(?:docker|podman)$/.test(name) && words[0] === 'run') runContainer(trace, args.slice(1), process);
    else if (/^g?make$/.test(name)) runMake(trace, args, process);
    else if (/^(?:ba|da|a)?sh$/.test(name)) {
      const first = words.findIndex((word, index) => !word.startsWith('-') && !/^-\w*o$/.test(words[index - 1] ?? ''));
      const isInline = words.slice(0, Math.max(first, 0)).some((word) => /^-\w*c/.test(word));
      const source = first < 0 ? input : isInline ? args[first]!.text : trace.read(process, known(args[first]!.text));
      const script = source?.length && { source, file: first < 0 || isInline ? undefined : source[0]!.file };
      if (script)
        runShell(trace, script, process, name === 'bash' ? 'bash' : 'sh', args.slice(first + (isInline ? 2 : 1)));
    } else if (/\.(?:sh|bash)$/.test(name)) {
      const source = trace.read(process, known(program.text));
      if (source?.length) runShell(trace, { source, file: source[0]!.file }, process, 'bash', args);
    } else if (/^(?:cp|mv|ln|rsync|tee|sed|envsubst|curl|wget)$/.test(name)) {
      trace.generates ||= words.some((word) => /\.(?:tf|tofu)(?:\.json)?$|[*/]\.?$/.test(word));
      // A variable file that is copied into place or edited no longer holds what we would read.
      const target = args.at(-1);
      if (name !== 'tee' && target && /\.tfvars/.test(words.at(-1)!))
        trace.write(process, known(target.text), [{ ...target.text[0]!, text: '\uFFFC', hole: { label: '…' } }]);
    }
  });
}

/** Sets the variable that a `NAME=value` word gives. */
export function setFromWord(env: Process['env'], { text, site }: Word): boolean {
  const name = /^\w+(?==)/.exec(flat(text))?.[0];
  if (!name) return false;
  const named = respell(
    slice(text, 0, name.length).filter((piece) => piece.text),
    name,
  )[0];
  env.set(name, { text: slice(text, name.length + 1), site, name: named });
  return true;
}

function unwrap(trace: Trace, wrapper: string, args: Word[], process: Process): void {
  const words = args.map(({ text }) => flat(text));
  const isCleared = wrapper === 'sudo' ? !/^(?:-E|--preserve-env)/.test(words[0] ?? '') : words[0] === '-i';
  const env = new Map(isCleared ? [] : process.env);
  let at = 0;
  for (; at < args.length; at++) {
    if (WRAPPERS.get(wrapper)!.test(words[at]!)) env.delete(words[++at]!);
    else if (!/^[-\d]/.test(words[at]!) && !setFromWord(env, args[at]!)) break;
  }
  launch(trace, args.slice(at), { ...process, env });
}

function runContainer(trace: Trace, args: Word[], host: Process): void {
  const env: Process['env'] = new Map();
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
    else if (/^(?:-v|--volume)=?$/.test(option) && target) {
      const folder = resolve(host.cwd, from);
      mounts.push({ at: path.resolve('/', target), from: folder && host.locate(folder) });
    } else if (/^(?:-e|--env)=?$/.test(option) && !setFromWord(env, value) && host.env.has(flat(value.text))) {
      env.set(flat(value.text), host.env.get(flat(value.text))!);
    }
  }
  const [process, rest] = [{ env, cwd, locate: mounted(mounts) }, args.slice(at + 1)];
  const isTerraformImage = /(?:hashicorp\/terraform|opentofu\/opentofu)(?:[:@]|$)/.test(flat(args[at]?.text ?? []));
  if (isTerraformImage && !entrypoint) trace.invoke(process, 'terraform', rest);
  else launch(trace, entrypoint ? [entrypoint, ...rest] : rest, process);
}
