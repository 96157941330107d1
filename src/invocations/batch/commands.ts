import * as t from '../text.ts';

export interface Command {
  text: t.Text;
  /** It follows `if`, `for`, `else` or `||`, or stands in parentheses. */
  isConditional: boolean;
}

const OPERAND = String.raw`(?:"[^"]*"|[^\s="])+`;
const TEST = String.raw`(?:(?:exist|defined|errorlevel)\s+${OPERAND}|${OPERAND}(?:\s*==\s*|\s+(?:equ|neq|lss|leq|gtr|geq)\s+)${OPERAND})`;
/** What may stand before a command. cmd.exe takes lines of up to 8,191 characters. */
const PREFIX = new RegExp(
  String.raw`[\s@]+|(\()|(\))|(else\b|if\s+(?:/i\s+)?(?:not\s+)?${TEST}|for\s.{0,8191}?\)\s*do\b)`,
  'iy',
);
/** Quotes hide cmd.exe's own signs, whether or not a backslash stands before them. */
const TOKEN = /"[^"]*"?|\^[^]?|\d?[<>]+(?:&\d|\s*(?:"[^"]*"|[^\s&|)]*))|&&?|\|\|?|[^"^&|<>)\d]+|[^]/y;

/** The lines of a script, with those that end in a caret joined to the next. */
export const linesOf = (script: t.Text): t.Text[] =>
  t.split(
    t.replace(script, /"[^"\n]*"?|\^[^]/g, ([match], matched) => (match === '^\n' ? [] : matched)),
    /\n/g,
  );

/** Splits lines into commands, without their carets and redirections. */
export class CommandReader {
  private depth = 0;

  *commandsIn(line: t.Text): Iterable<Command> {
    const characters = t.flat(line);
    let at = 0;
    const eat = (pattern: RegExp): RegExpExecArray | null => {
      pattern.lastIndex = at;
      const match = pattern.exec(characters);
      at += match?.[0].length ?? 0;
      return match;
    };
    let isConditional = false;
    while (at < characters.length) {
      for (let prefix; (prefix = eat(PREFIX));) {
        this.depth = Math.max(this.depth + (prefix[1] ? 1 : prefix[2] ? -1 : 0), 0);
        isConditional ||= !!prefix[3];
      }
      if (eat(/rem\b|::/iy)) return;
      const text: t.Text = [];
      let token: string | undefined;
      while (!(this.depth && characters[at] === ')') && (token = eat(TOKEN)?.[0]) && !/^[&|]/.test(token)) {
        if (!/^\d?[<>]/.test(token)) text.push(...t.slice(line, at - token.length + (token[0] === '^' ? 1 : 0), at));
      }
      if (t.flat(text)) yield { text, isConditional: isConditional || this.depth > 0 };
      isConditional ||= token === '||';
    }
  }
}
