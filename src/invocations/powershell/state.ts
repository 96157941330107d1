import type { Span } from '../../hcl/syntax.ts';
import type { Location } from '../../module/files.ts';
import { stringOf, unknown, type Data } from '../data.ts';
import { Facts } from '../facts.ts';
import * as t from '../text.ts';
import type { Process, Trace } from '../trace.ts';
import type { Block } from './syntax.ts';

export type Value = Data<{ kind: 'closure'; block: Block }>;

/**
 * PowerShell 7.3 and later pass an argument's quotes on (`standard`). Windows PowerShell lets the program read them
 * as syntax, so there they need backslashes (`legacy`). A script that names no version may be meant for `either`.
 */
export type Passing = 'standard' | 'legacy' | 'either';

/** A script's state at one point of one way through it. */
export class PowerShell implements Process {
  /** By lower-case name. */
  variables = new Map<string, Value>();
  env: Process['env'];
  cwd: string | undefined;
  folders: (string | undefined)[] = [];
  readonly locate: Process['locate'];
  readonly functions = new Map<string, Block>();
  readonly called = new Set<Block>();
  output: Value[] = [];
  facts = new Facts();
  ended?: string;

  constructor(
    readonly trace: Trace,
    readonly source: t.Text,
    process: Process,
    public passing: Passing,
  ) {
    this.env = new Map(process.env);
    ({ cwd: this.cwd, locate: this.locate } = process);
  }

  copy(): PowerShell {
    this.trace.handle({ size: this.variables.size + this.env.size });
    const own = { variables: new Map(this.variables), env: new Map(this.env) };
    return Object.assign(Object.create(PowerShell.prototype) as PowerShell, this, own);
  }

  blur(other: PowerShell): void {
    const open = t.hole('…', this.source[0]!);
    for (const [name, value] of this.variables)
      if (other.variables.get(name) !== value) this.variables.set(name, stringOf(open));
    for (const [name, word] of this.env) if (other.env.get(name) !== word) this.env.set(name, { ...word, text: open });
    if (other.output !== this.output) this.output = [stringOf(open)];
    if (other.cwd !== this.cwd) this.cwd = undefined;
  }

  text({ start, end }: Span): t.Text {
    return t.slice(this.source, start, end).filter((piece) => piece.text);
  }

  at(node: Span): Location {
    return t.extent(this.text(node), this.source[0]!);
  }

  unknown(node: Span): Value {
    const source = t.shown(this.text(node));
    return unknown(source.length > 40 || source.includes('\n') ? '…' : source, this.at(node));
  }
}

export const itemsOf = (value: Value): Value[] => (value.kind === 'list' ? value.items : [value]);

/** A value as PowerShell writes it in a string. */
export function printed(value: Value, at: Location): t.Text {
  if (value.kind === 'string') return value.text;
  if (value.kind === 'closure') return t.hole('…', at);
  if (value.kind === 'scalar') {
    const word = { true: 'True', false: 'False', null: '' }[t.flat(value.text)];
    return word === undefined ? value.text : t.because('capital-bool', t.respell(value.text, word));
  }
  const mark = (text: string): t.Text => t.because('powershell-collection', t.literal(text, at));
  if (value.kind === 'map') return mark('System.Collections.Hashtable');
  return [
    ...mark(''),
    ...t.join(
      value.items.map((item) => printed(item, at)),
      mark(' '),
    ),
  ];
}

/** How to write a string in PowerShell, inside a host whose `escape` is given. */
export function styleWithin(escape: t.Style['escape']): t.Style {
  if (!escape) return {};
  return {
    write(parts) {
      const quote = parts.some((part) => typeof part !== 'string' && part.by === 'shell') ? '"' : "'";
      const quoted = (text: string): string =>
        quote === '"' ? text.replace(/["$`]/g, '`$&') : text.replaceAll("'", "''");
      return (
        escape(quote) +
        parts.map((part) => (typeof part === 'string' ? escape(quoted(part)) : part.source)).join('') +
        escape(quote)
      );
    },
  };
}
