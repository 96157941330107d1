import path from 'node:path';
import { DockerfileParser, type Copy, type Env, type Instruction, type JSONInstruction } from 'dockerfile-ast';
import { TextDocument, type Range } from 'vscode-languageserver-textdocument';
import { launch } from './programs.ts';
import { runShell } from './shell/run.ts';
import * as t from './text.ts';
import { mounted, resolve, type Mount, type Process, type Trace } from './trace.ts';

/** One stage of a build. */
interface Image {
  env: Process['env'];
  cwd: string | undefined;
  mounts: Mount[];
  entrypoint: t.Word[];
  command: t.Word[];
}

/** Runs each stage's `RUN` instructions, and then the command of its container. Gives the last stage's environment. */
export function runDockerfile(trace: Trace, source: t.Text, context: Process): Process {
  const characters = t.flat(source);
  const document = TextDocument.create('', '', 0, characters);
  const textOf = ({ start, end }: Range): t.Text => t.slice(source, document.offsetAt(start), document.offsetAt(end));
  const constant = (text: string): t.Word => t.wordOf(t.literal(text, source[0]!), source[0]!);
  const stages = new Map<string, Image>();
  const globals: Process['env'] = new Map();
  let image: Image = { env: globals, cwd: '/', mounts: [], entrypoint: [], command: [] };
  let shell = 'sh';
  const process = (): Process => ({ ...image, locate: mounted(image.mounts) });
  const start = (): void => {
    const argv = [...image.entrypoint, ...image.command];
    if (argv.length > 1 || !/terraform|tofu/.test(t.flat(argv[0]?.text ?? []))) launch(trace, argv, process());
  };

  /** Docker removes quotes and expands variables in a value much as the shell does in an assignment. */
  const value = (text: t.Text): t.Word | undefined => {
    const at = t.extent(text, source[0]!);
    const script = { source: [...t.literal('_=', at), ...text] };
    return /\$\(|`/.test(t.flat(text))
      ? undefined
      : runShell(trace, script, process(), 'sh').variables.get('_')?.values[0];
  };
  const valueOrHole = (text: t.Text, at: t.Piece): t.Word => value(text) ?? t.unknownWord('…', at);
  const commandOf = (instruction: Instruction): t.Word[] => {
    const json = instruction as JSONInstruction;
    const strings = json.getClosingBracket() ? json.getJSONStrings() : [];
    if (strings.length) return strings.map((string) => execWord(textOf(string.getRange())));
    const first = instruction.getArguments()[0]?.getRange();
    const text = first ? textOf({ start: first.start, end: instruction.getRange().end }) : [];
    const body = /^<<-?["']?\w+["']?\n([^]*)\n\s*\w+$/d.exec(t.flat(text))?.indices?.[1];
    const script = body ? t.slice(text, ...body) : t.replace(text, /\\[ \t]*\n(?:[ \t]*(?:#.*)?\n)*/g, () => []);
    return [constant(shell), constant('-c'), t.wordOf(script, source[0]!)];
  };

  for (const instruction of trace
    .parse('docker', characters, (text) => DockerfileParser.parse(text))
    .getInstructions()) {
    const words = instruction.getArguments().map((argument) => textOf(argument.getRange()));
    const strings = (): (string | undefined)[] => words.map((text) => t.known(value(text)?.text));
    const keyword = instruction.getKeyword();
    if (keyword === 'FROM') {
      start();
      const [base = '', , name] = words.map(t.flat);
      const entrypoint = /hashicorp\/terraform|opentofu\/opentofu/.test(base) ? [constant('terraform')] : [];
      const parent: Image = stages.get(base) ?? { env: new Map(), cwd: '/', mounts: [], entrypoint, command: [] };
      image = { ...parent, env: new Map(parent.env), mounts: [...parent.mounts] };
      if (name) stages.set(name, image);
    } else if (keyword === 'ENV' || keyword === 'ARG') {
      for (const property of (instruction as Env).getProperties()) {
        const name = textOf(property.getNameRange())[0];
        const range = property.getValueRange();
        if (!name) continue;
        const text = range ? textOf(range) : [];
        // `ENV NAME a b` keeps its spaces.
        const spaced = property.getAssignmentOperator() ? text : escapeSpaces(text);
        const isOpen = keyword === 'ARG' && (!t.flat(text) || trace.choose([false, true]));
        const word = isOpen
          ? (!range && globals.get(name.text)) || t.unknownWord(`$${name.text}`, name)
          : valueOrHole(spaced, name);
        image.env.set(name.text, { ...word, name });
      }
    } else if (keyword === 'WORKDIR') image.cwd = resolve(image.cwd, strings()[0]);
    else if (keyword === 'SHELL')
      shell = t.flat(words.flat()).includes('bash') ? 'bash' : /sh"/.test(t.flat(words[0] ?? [])) ? 'sh' : '';
    else if (keyword === 'COPY' || keyword === 'ADD') {
      const names = strings();
      const at = resolve(image.cwd, names.pop());
      for (const name of at ? names : []) {
        const from = (instruction as Copy).getFromFlag() ? undefined : resolve(context.cwd, name);
        if (/\.(?:tf|tofu)$/.test(name ?? '')) image.mounts.push({ at: at!, from: from && path.dirname(from) });
        else if (!from || trace.workspace.list(from).length) image.mounts.push({ at: at!, from });
        else if (/\.(?:sh|tfvars|json)$/.test(from))
          image.mounts.push({ at: path.extname(at!) ? at! : path.join(at!, path.basename(from)), from });
      }
    } else if (keyword === 'RUN') launch(trace, commandOf(instruction), process());
    else if (keyword === 'ENTRYPOINT') image.entrypoint = commandOf(instruction);
    else if (keyword === 'CMD') image.command = commandOf(instruction);
  }
  start();
  // With nothing copied in, the configuration is mounted when the container starts.
  return image.mounts.length ? process() : { ...context, env: image.env };
}

const escapeSpaces = (text: t.Text): t.Text =>
  t.replace(text, /'[^']*'|"(?:\\.|[^"\\])*"|\\[^]|([ \t;&|()<>])/g, ([, bare], matched) =>
    bare ? t.respell(matched, `\\${bare}`) : matched,
  );

/** One string of an instruction's JSON form, which no shell reads. */
function execWord(written: t.Text): t.Word {
  const source = t.flat(written);
  const escape = (text: string): string => JSON.stringify(text).slice(1, -1);
  const write: t.Style['write'] = (parts) =>
    `"${parts.map((part) => (typeof part === 'string' ? escape(part) : part.source)).join('')}"`;
  const text = t.replace(t.slice(written, 1, source.length - 1), /\\(.)/g, ([, code], matched) =>
    t.respell(matched, { n: '\n', t: '\t' }[code!] ?? code!),
  );
  return t.word(text, t.extent(written, written[0]!), { escape, write });
}
