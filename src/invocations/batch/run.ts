import path from 'node:path';
import { Conditions } from '../conditions.ts';
import { pathText } from '../paths.ts';
import { launch, setFromWord } from '../programs.ts';
import * as t from '../text.ts';
import { resolve, type Process, type Trace } from '../trace.ts';
import { commandLineWords } from '../windows.ts';
import { CommandReader, linesOf, type Command } from './commands.ts';

/** Runs a script for cmd.exe, from a file if `file` is given. Whatever a branch, a loop or a jump may change is unknown. */
export function runBatch(trace: Trace, source: t.Text, process: Process, file?: string): Process {
  const batch = new Batch(trace, process);
  batch.run(source, file);
  return batch;
}

/** The test of an `if` line, up to its second operand. */
const TESTED = /^[\s@)]*(?:else\s+)?if\s.{0,200}?(?:==|\s(?:equ|neq|lss|leq|gtr|geq)\s)\s*\S+/i;

/** Also by `set /p` and by `set /a n += 1`. */
const namesSetIn = (source: string): Set<string> =>
  new Set(Array.from(source.matchAll(/\bset\s+(?:\/\w\s*)?"?(\w+) ?[-+*/]?=/gi), ([, name]) => name!));

class Batch implements Process {
  env: Process['env'];
  cwd: string | undefined;
  readonly locate: Process['locate'];
  private readonly folders: (string | undefined)[] = [];
  /** What each `setlocal` has put aside. */
  private readonly outer: Pick<Process, 'env' | 'cwd'>[] = [];
  private conditions = new Conditions();

  constructor(
    private readonly trace: Trace,
    process: Process,
  ) {
    this.env = new Map(process.env);
    ({ cwd: this.cwd, locate: this.locate } = process);
  }

  run(source: t.Text, file?: string): void {
    const characters = t.flat(source);
    const delays = /enabledelayedexpansion/i.test(characters);
    const reader = new CommandReader();
    // A jump can come to a label from any line.
    const jumpedOver = characters.slice(characters.search(/^[ \t]*:\w|\bgoto\b|\bcall +:|(?![^])/im));
    const unsure = namesSetIn(jumpedOver);
    const moves = /\b(?:cd|chdir|pushd)\b/i.test(jumpedOver);
    const jump = (at: t.Text): void => {
      this.forgetAll(unsure, at);
      if (moves) this.cwd = undefined;
    };
    let isReached = true;
    for (const line of linesOf(source)) {
      const written = t.flat(line);
      if (/^\s*:\w/.test(written)) {
        jump(line);
        isReached = true;
        continue;
      }
      this.conditions = this.conditions.and(TESTED.exec(written)?.[0]);
      for (const command of reader.commandsIn(this.trace.bounded(this.expanded(line, delays, file)))) {
        const start = t.flat(command.text);
        if (isReached) this.trace.step(() => this.execute(command));
        if (/^call\s+:/i.test(start)) jump(line);
        isReached &&= command.isConditional || !/^(?:exit|goto)\b/i.test(start);
      }
    }
  }

  private keyOf(name: string): string {
    this.trace.handle(this.env);
    return [...this.env.keys()].find((key) => key.toLowerCase() === name.toLowerCase()) ?? name;
  }

  private valueOf(name: string): t.Text | undefined {
    const text = this.env.get(this.keyOf(name))?.text;
    return text && !this.conditions.hides(name, text) ? text : undefined;
  }

  private forget(name: string, at: t.Piece): void {
    this.env.set(this.keyOf(name), t.unknownWord(`%${name}%`, at));
  }

  /** A value is pasted in before the line is read, so its quotes and signs are syntax. */
  private expanded(line: t.Text, delays: boolean, file: string | undefined): t.Text {
    return t.replace(line, /%%~?[a-z]+|%%|%~[a-z]*\d|%[\d*]|%([^%]+)%|![^!\s]+!/gi, ([match, name], matched) => {
      if (match[0] === '!' && !delays) return matched;
      if (match === '%%') return t.respell(matched, '%');
      const at = t.extent(matched, line[0]!);
      const folder = /^%~dp0$/i.test(match) ? file && path.dirname(file) + path.sep : /^%cd%$/i.test(match) && this.cwd;
      const value = folder ? pathText(folder, at) : name && this.valueOf(name);
      return t.expanded(value || t.hole(match, at), at, 'host');
    });
  }

  private execute({ text, isConditional }: Command): void {
    const [prefix, isCall, name = ''] = /^(call\s+)?(\w*)\s*(?:\/d\s+)?/i.exec(t.flat(text))!;
    const rest = t.slice(text, prefix.length);
    if (/^set$/i.test(name)) return this.set(rest, isConditional || !!isCall);
    if (/^setlocal$/i.test(name)) return void this.outer.push({ env: new Map(this.env), cwd: this.cwd });
    if (/^endlocal$/i.test(name)) return void (isConditional || Object.assign(this, this.outer.pop()));
    if (/^(?:cd|chdir|pushd|popd)$/i.test(name)) {
      if (/^pushd$/i.test(name)) this.folders.push(this.cwd);
      const target = t.known(rest)?.replaceAll('"', '').trim();
      const folder = /^popd$/i.test(name) ? this.folders.pop() : resolve(this.cwd, target);
      return void (this.cwd = isConditional || /^[a-z]:/i.test(target ?? '') ? undefined : folder);
    }
    const line = t.because('cmd', t.slice(text, isCall?.length ?? 0));
    const words = commandLineWords(t.wordOf(line, text[0]!));
    const program = t.known(words[0]?.text) ?? '';
    const files = /\.(?:bat|cmd)$/i.test(program) ? [program] : isCall ? [`${program}.bat`, `${program}.cmd`] : [];
    const script = files.map((file) => this.trace.read(this, file)).find((read) => read?.length);
    if (script) return isConditional ? this.forgetAll(namesSetIn(t.flat(script)), text) : this.call(script);
    // A script that cannot be read may set anything.
    if (isCall && !/^:|terra(?:form|grunt)|tofu/i.test(program) && (!program || files[0] === program))
      return this.forgetAll(this.env.keys(), text);
    const copies = /^(?:x?copy|robocopy|move|ren|rename)$/i.test(name);
    launch(this.trace, copies ? [t.wordOf(t.literal('cp', text[0]!), text[0]!), ...words.slice(1)] : words, this);
  }

  /** A script's end is also that of its `setlocal`s. */
  private call(script: t.Text): void {
    const depth = this.outer.length;
    this.run(script, script[0]!.file);
    Object.assign(this, this.outer.splice(depth)[0]);
  }

  private forgetAll(names: Iterable<string>, [at]: t.Text): void {
    for (const name of [...names]) this.trace.step(() => this.forget(name, at!));
  }

  private set(assignment: t.Text, isConditional: boolean): void {
    const characters = t.flat(assignment);
    const [, quote, name] = /^("?)(\w+)=/.exec(characters) ?? [];
    const first = assignment.find((piece) => piece.text);
    if (isConditional || characters.startsWith('/')) return this.forgetAll(namesSetIn(`set ${characters}`), assignment);
    if (!name || !first) return;
    // In `set "a=b"` the value ends at the last quote. Otherwise quotes are part of it.
    const end = quote && characters.lastIndexOf('"') ? characters.lastIndexOf('"') : characters.length;
    const text = t.slice(assignment, quote!.length, end);
    this.env.delete(this.keyOf(name));
    if (t.flat(text).length === name.length + 1) return;
    const { escape = String } = first.site ?? {};
    const write: t.Style['write'] = (parts) =>
      parts.map((part) => (typeof part === 'string' ? escape(part) : part.source)).join('');
    setFromWord(this.env, t.word(text, t.extent(text, first), { write }));
  }
}
