import path from 'node:path';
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

class Batch implements Process {
  readonly env: Process['env'];
  cwd: string | undefined;
  readonly locate: Process['locate'];
  private readonly folders: (string | undefined)[] = [];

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
    const unsure = new Set(Array.from(jumpedOver.matchAll(/\bset\s+(?:\/\w\s+)?"?(\w+)=/gi), ([, name]) => name!));
    const moves = /\b(?:cd|chdir|pushd)\b/i.test(jumpedOver);
    for (const line of linesOf(source)) {
      if (/^\s*:\w/.test(t.flat(line))) {
        for (const name of unsure) this.trace.step(() => this.forget(name, line[0]!));
        if (moves) this.cwd = undefined;
      } else {
        for (const command of reader.commandsIn(this.trace.bounded(this.expanded(line, delays, file))))
          this.trace.step(() => this.execute(command));
      }
    }
  }

  private keyOf(name: string): string {
    this.trace.handle(this.env);
    return [...this.env.keys()].find((key) => key.toLowerCase() === name.toLowerCase()) ?? name;
  }

  private forget(name: string, at: t.Piece): void {
    this.env.set(this.keyOf(name), t.wordOf(t.hole(`%${name}%`, at), at));
  }

  /** A value is pasted in before the line is read, so its quotes and signs are syntax. */
  private expanded(line: t.Text, delays: boolean, file: string | undefined): t.Text {
    return t.replace(line, /%%~?[a-z]+|%%|%~[a-z]*\d|%[\d*]|%([^%]+)%|![^!\s]+!/gi, ([match, name], matched) => {
      if (match[0] === '!' && !delays) return matched;
      if (match === '%%') return t.respell(matched, '%');
      const at = t.extent(matched, line[0]!);
      const folder = /^%~dp0$/i.test(match) ? file && path.dirname(file) + path.sep : /^%cd%$/i.test(match) && this.cwd;
      const value = folder ? pathText(folder, at) : name && this.env.get(this.keyOf(name))?.text;
      return t.expanded(value || t.hole(match, at), at, 'host');
    });
  }

  private execute({ text, isConditional }: Command): void {
    const [prefix, isCall, name = ''] = /^(call\s+)?(\w*)\s*(?:\/d\s+)?/i.exec(t.flat(text))!;
    const rest = t.slice(text, prefix.length);
    if (/^set$/i.test(name)) return this.set(rest, isConditional || !!isCall);
    if (/^(?:cd|chdir|pushd|popd)$/i.test(name)) {
      if (/^pushd$/i.test(name)) this.folders.push(this.cwd);
      const target = t.known(rest)?.replaceAll('"', '').trim();
      const folder = /^popd$/i.test(name) ? this.folders.pop() : resolve(this.cwd, target);
      return void (this.cwd = isConditional || /^[a-z]:/i.test(target ?? '') ? undefined : folder);
    }
    const line = t.because('cmd', t.slice(text, isCall?.length ?? 0));
    const words = commandLineWords(t.wordOf(line, text[0]!));
    const program = t.known(words[0]?.text) ?? '';
    const script = /\.(?:bat|cmd)$/i.test(program) && this.trace.read(this, program);
    if (script) return isConditional ? this.blurBy(script) : this.run(script, script[0]!.file);
    const copies = /^(?:x?copy|robocopy|move|ren|rename)$/i.test(name);
    launch(this.trace, copies ? [t.wordOf(t.literal('cp', text[0]!), text[0]!), ...words.slice(1)] : words, this);
  }

  private blurBy(script: t.Text): void {
    for (const [, name] of t.flat(script).matchAll(/\bset\s+"?(\w+)=/gi)) this.forget(name!, script[0]!);
  }

  private set(assignment: t.Text, isConditional: boolean): void {
    const characters = t.flat(assignment);
    const [, option, quote, name] = /^(\/\w\s+)?("?)(\w+)=/.exec(characters) ?? [];
    const first = assignment.find((piece) => piece.text);
    if (!name || !first) return;
    if (option || isConditional) return this.forget(name, first);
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
