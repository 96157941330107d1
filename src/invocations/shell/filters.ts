import type { Location } from '../../module/files.ts';
import { simplePattern } from '../data.ts';
import * as t from '../text.ts';

/** What a program prints for known input, if its arguments are of a form that we follow. */
type Filter = (input: t.Text, args: t.Word[], at: Location) => t.Text | undefined;

/** A pattern with two stars can take cubic time. */
const MAX_LINE = 300;

const linesOf = (input: t.Text): t.Text[] =>
  t.flat(input) ? t.split(t.slice(input, 0, t.flat(input).replace(/\n$/, '').length), /\n/g) : [];

const printLines = (lines: t.Text[], at: Location): t.Text =>
  lines.flatMap((line) => [...line, ...t.literal('\n', at)]);

/** A POSIX pattern that means the same in JavaScript, whether it is read as basic or extended. */
const posixPattern = (source: string | undefined): RegExp | undefined =>
  /[+?|]|\[:|\\[^s.[\]/*$]|\[[^\]]*\\|.\^(?<!\[\^)|\$./.test(source ?? '') ? undefined : simplePattern(source);

/** One `s/from/to/` command of `sed`. */
function substitute(line: t.Text, command: t.Text): t.Text | undefined {
  const match = /^\s*s([/|#])((?:(?!\1).)+)\1((?:(?!\1)[^\\])*)\1(g?)\s*$/d.exec(t.flat(command));
  const pattern = t.flat(line).length < MAX_LINE && match && !match[2]!.endsWith('\\') && posixPattern(match[2]);
  if (!pattern) return undefined;
  const replacement = t.slice(command, ...match.indices![3]!).filter((piece) => piece.text);
  let lastEnd = -1;
  return t.replace(line, pattern, ({ 0: found, index }, matched) => {
    // Unlike JavaScript, sed finds no empty match right after another match.
    if (lastEnd >= 0 && (!match[4] || (!found && index === lastEnd))) return matched;
    lastEnd = index + found.length;
    return t.replace(replacement, /&/g, () => matched);
  });
}

export const filters: Record<string, Filter> = {
  tr(input, args) {
    const [from, to] = t.strings(args).map((set) => set.replace(/^\\n$/, '\n'));
    if (args.length !== 2 || to!.length !== 1 || (from !== '-d' && from!.length !== 1)) return undefined;
    return t.mapCharacters(input, (text) =>
      from === '-d' ? text.replaceAll(to!, '') : text.replaceAll(from!, () => to!),
    );
  },
  sed(input, args, at) {
    const scripts = args.filter(({ text }) => t.flat(text) !== '-e');
    if (scripts.length !== Math.max(args.length - scripts.length, 1)) return undefined;
    const commands = scripts.flatMap(({ text }) => t.split(text, /;(?=\s*s[/|#])/g));
    const lines = linesOf(input).map((line) =>
      commands.reduce<t.Text | undefined>((text, command) => text && substitute(text, command), line),
    );
    return lines.every((line) => line !== undefined) ? printLines(lines, at) : undefined;
  },
  grep(input, args, at) {
    const words = t.strings(args);
    const pattern =
      words.length === 1 || (words.length === 2 && /^-(?:E?v|vE)$/.test(words[0]!)) ? words.at(-1) : undefined;
    const sought = pattern?.startsWith('-') ? undefined : posixPattern(pattern);
    const isKept = (line: t.Text): boolean => t.flat(line).search(sought!) >= 0 === (words.length === 1);
    const lines = linesOf(input);
    const isQuick = words.at(-1)?.startsWith('^') || lines.every((line) => t.flat(line).length < MAX_LINE);
    return sought && isQuick ? printLines(lines.filter(isKept), at) : undefined;
  },
  paste(input, args, at) {
    const separator = /^(?:-s -d|-sd) ?([^\\])(?: -)?$/.exec(t.strings(args).join(' '))?.[1];
    return separator ? printLines([t.join(linesOf(input), t.literal(separator, at))], at) : undefined;
  },
  // With no command it prints its input on one line, less one layer of quotes.
  xargs(input, args, at) {
    if (args.length || t.flat(input).includes('\\')) return undefined;
    const line = t.replace(t.trim(input), /(["']).*?\1|\s+/g, ([{ length }, quote], matched) => {
      if (!quote) return t.respell(matched, ' ');
      const mark = (piece: t.Piece): t.Piece => ({ ...piece, text: '', removed: quote as '"' | "'" });
      return [mark(matched[0]!), ...t.slice(matched, 1, length - 1), mark(matched.at(-1)!)];
    });
    return printLines([line], at);
  },
};
