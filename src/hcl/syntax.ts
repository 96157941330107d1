/** A range of UTF-16 offsets into a file's text. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

export interface Name extends Span {
  name: string;
}

export interface Body {
  attributes: Attribute[];
  blocks: Block[];
}

export interface Attribute extends Span {
  name: string;
  nameSpan: Span;
  value: Expression;
}

export interface Block extends Span, Body {
  type: string;
  /** A quoted label's span leaves out the quotes. */
  labels: Name[];
  /** The type and the labels. */
  header: Span;
}

export interface ParseError extends Span {
  message: string;
  /** The input is past the nesting limit, and may well be valid. */
  tooDeep?: true;
  /** The fault is inside this `${…}` or `%{…}`, and parsing went on right after it. */
  sequence?: Span;
}

export interface Parsed {
  comments: Span[];
  errors: ParseError[];
}

export type Expression =
  | Literal
  | Template
  | Variable
  | GetAttribute
  | Index
  | Splat
  | Call
  | Tuple
  | ObjectExpression
  | For
  | (Span & { kind: 'conditional'; condition: Expression; then: Expression; otherwise: Expression })
  | (Span & { kind: 'binary'; operator: BinaryOperator; left: Expression; right: Expression })
  | (Span & { kind: 'unary'; operator: '-' | '!'; operand: Expression })
  | (Span & { kind: 'parentheses'; inner: Expression })
  /** The element that a splat is visiting. */
  | (Span & { kind: 'item' })
  | (Span & { kind: 'invalid' });

export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%';

/** A number, bool or null. It is a string only as an object's bare key. */
export interface Literal extends Span {
  kind: 'literal';
  value: string | number | boolean | null;
}

export interface Variable extends Name {
  kind: 'variable';
}

/** `name` is empty while the user has typed only the dot. */
export interface GetAttribute extends Span {
  kind: 'attribute';
  target: Expression;
  name: string;
  nameSpan: Span;
}

/** `list[0]`, or the legacy `list.0`. */
export interface Index extends Span {
  kind: 'index';
  target: Expression;
  key: Expression;
}

/** `each` is a chain of attributes and indexes that starts at an `item`. */
export interface Splat extends Span {
  kind: 'splat';
  target: Expression;
  each: Expression;
}

export interface Call extends Span {
  kind: 'call';
  name: string;
  args: Expression[];
  /** The last argument is followed by `...`. */
  expands: boolean;
}

export interface Tuple extends Span {
  kind: 'tuple';
  items: Expression[];
}

export interface ObjectExpression extends Span {
  kind: 'object';
  items: { key: Expression; value: Expression }[];
}

export interface Loop {
  keyName?: Name;
  valueName: Name;
  collection: Expression;
}

/** Makes an object when it has a `key`, and a tuple otherwise. */
export interface For extends Span, Loop {
  kind: 'for';
  key?: Expression;
  value: Expression;
  condition?: Expression;
  groups: boolean;
}

/** Every string: its span includes the quotes or heredoc markers. */
export interface Template extends Span {
  kind: 'template';
  form: 'quoted' | 'heredoc' | 'file';
  parts: TemplatePart[];
}

export type TemplatePart = Text | Interpolation | IfDirective | ForDirective;

/**
 * Text as it renders: unescaped, unindented and stripped. It is either verbatim (as long as its span, character for
 * character) or one escape sequence.
 */
export interface Text extends Span {
  kind: 'text';
  text: string;
}

export interface Interpolation extends Span {
  kind: 'interpolation';
  value: Expression;
}

/** `header` is the opening `%{ … }`. */
export interface IfDirective extends Span {
  kind: 'if';
  header: Span;
  condition: Expression;
  then: TemplatePart[];
  otherwise: TemplatePart[];
}

export interface ForDirective extends Span, Loop {
  kind: 'loop';
  header: Span;
  body: TemplatePart[];
}

export type Node = Expression | TemplatePart;
