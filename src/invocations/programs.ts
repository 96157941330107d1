import { runContainer } from './container.ts';
import { namesTerraform } from './file-names.ts';
import { runMake } from './make/run.ts';
import { runShell } from './shell/run.ts';
import type { Dialect } from './shell/state.ts';
import { flat, hole, known, respell, shown, slice, strings, type Text, type Word } from './text.ts';
import { resolve, type Process, type Trace } from './trace.ts';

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

const baseName = (file: string): string => file.replace(/^(?!-).*[/\\]|\.exe$/g, '');

/** The program that a word names: `terraform` for `./bin/terraform.exe`, and for an unknown `$TERRAFORM_BIN`. */
function programName({ text }: Word): string {
  const name = baseName(flat(text));
  if (name !== '\uFFFC') return name;
  const variable = /\b(?:(terragrunt)|terraform|tofu|tf)(?:_?(?:bin|binary|cmd|command|exe|cli|path))?\W*$/i.exec(
    shown(text),
  );
  return variable ? (variable[1] ? 'terragrunt' : 'terraform') : name;
}

type Follow = (
  trace: Trace,
  args: Word[],
  process: Process,
  command: { name: string; program: Word; input?: Text },
) => void;

const PROGRAMS: [RegExp, Follow][] = [
  [/^terraform(?:[-_]?v?\d[\d.]*)?$/, (trace, args, process) => trace.invoke(process, 'terraform', args)],
  [/^tofu$/, (trace, args, process) => trace.invoke(process, 'tofu', args)],
  [/^terragrunt$/, (trace, args, process) => trace.invoke(process, 'terragrunt', args)],
  [/^gitlab-(?:terraform|tofu)$/, gitlabWrapper],
  [
    new RegExp(`^(?:${[...WRAPPERS.keys()].join('|')})$`),
    (trace, args, process, { name }) => unwrap(trace, name, args, process),
  ],
  [LAUNCHERS, (trace, args, process) => launch(trace, args.slice(strings(args).indexOf('--') + 1), process)],
  [
    /^(?:docker|podman)$/,
    (trace, args, process) => strings(args)[0] === 'run' && runContainer(trace, args.slice(1), process),
  ],
  [/^--?var\b/, (trace, _, __, { program }) => Object.assign(trace.invocations.at(-1) ?? {}, { detached: program })],
  [/^g?make$/, runMake],
  [/^(?:ba|da|a)?sh$/, startShell],
  [/\.(?:sh|bash)$/, (trace, args, process, { program }) => runFile(trace, program, args, process, 'bash')],
  [/^(?:cp|mv|ln|rsync|curl|wget)$/, changeFiles],
  [/^(?:rm|sed|perl|python3?|yq|hcledit|sponge)$/, editFiles],
];

const followerOf = (name: string): Follow | undefined => PROGRAMS.find(([pattern]) => pattern.test(name))?.[1];

/** Whether a program of this name can have a bearing on what Terraform gets. */
export const isFollowed = (name: string): boolean => !!followerOf(baseName(name));

/** Follows a command line to the Terraform commands that it runs. */
export function launch(trace: Trace, [program, ...args]: Word[], process: Process, input?: Text): void {
  const name = program && programName(program);
  if (name) trace.step(() => followerOf(name)?.(trace, args, process, { name, program, input }));
}

function gitlabWrapper(trace: Trace, args: Word[], process: Process): void {
  const root = process.env.get('GITLAB_TOFU_ROOT_DIR') ?? process.env.get('TF_ROOT');
  const project = known(process.env.get('CI_PROJECT_DIR')?.text) ?? process.cwd;
  trace.invoke({ ...process, cwd: root ? resolve(project, known(root.text)) : process.cwd }, 'terraform', args);
}

function startShell(trace: Trace, args: Word[], process: Process, { name, input }: Parameters<Follow>[3]): void {
  const words = strings(args);
  const dialect = name === 'bash' ? 'bash' : 'sh';
  const first = words.findIndex((word, index) => !word.startsWith('-') && !/^-\w*o$/.test(words[index - 1] ?? ''));
  const isInline = words.slice(0, Math.max(first, 0)).some((word) => /^-\w*c/.test(word));
  if (first >= 0 && !isInline) return runFile(trace, args[first]!, args.slice(first + 1), process, dialect);
  const source = isInline ? args[first]!.text : input;
  if (source?.length) runShell(trace, { source }, process, dialect, isInline ? args.slice(first + 2) : []);
}

function runFile(trace: Trace, name: Word, args: Word[], process: Process, dialect: Dialect): void {
  const source = trace.read(process, known(name.text));
  if (source && namesTerraform(flat(source)))
    runShell(trace, { source, file: source[0]!.file }, process, dialect, args);
}

function changeFiles(trace: Trace, args: Word[], process: Process): void {
  trace.generates ||= strings(args).some((word) => /\.(?:tf|tofu)(?:\.json)?$|[*/]\.?$/.test(word));
  // A variable file that is copied into place or edited no longer holds what we would read.
  const target = args.at(-1);
  if (target && flat(target.text).includes('.tfvars'))
    trace.write(process, known(target.text), hole('…', target.site.location));
}

function editFiles(trace: Trace, args: Word[], process: Process, { name }: Parameters<Follow>[3]): void {
  if (name === 'sed') changeFiles(trace, args, process);
  for (const { text, site } of args)
    if (flat(text).includes('.tfvars')) trace.write(process, known(text), hole('…', site.location));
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
  const words = strings(args);
  const isCleared = wrapper === 'sudo' ? !/^(?:-E|--preserve-env)/.test(words[0] ?? '') : words[0] === '-i';
  const env = new Map(isCleared ? [] : process.env);
  let at = 0;
  for (; at < args.length; at++) {
    if (WRAPPERS.get(wrapper)!.test(words[at]!)) env.delete(words[++at]!);
    else if (!/^[-\d]/.test(words[at]!) && !setFromWord(env, args[at]!)) break;
  }
  launch(trace, args.slice(at), { ...process, env });
}
