import type { Span } from '../../hcl/syntax.ts';

/** Characters of a string: verbatim, or the meaning of one escape sequence. */
export interface Characters extends Span {
  kind: 'characters';
  text: string;
}

export interface Interpolation extends Span {
  kind: 'interpolation';
  value: Node;
}

export interface StringNode extends Span {
  kind: 'string';
  quote: string;
  parts: (Characters | Interpolation)[];
}

export interface Parameter {
  name: string;
  fallback?: Node;
}

export interface Closure extends Span {
  kind: 'closure';
  parameters?: Parameter[];
  body: Node[];
}

/** Named arguments are gathered in a map, which comes first. */
export interface Call extends Span {
  kind: 'call';
  target?: Node;
  name: string;
  args: Node[];
  spreads?: boolean;
}

export type Node =
  | StringNode
  | Closure
  | Call
  | (Span &
      (
        | { kind: 'scalar'; text: string }
        | { kind: 'name'; name: string }
        | { kind: 'list'; items: Node[] }
        | { kind: 'map'; entries: { key: Node; value: Node }[] }
        | { kind: 'index'; target: Node; key: Node }
        | { kind: 'operation'; operator: string; operands: Node[] }
        | { kind: 'assignment'; target: Node; value?: Node; operator: string; declares?: boolean }
        | { kind: 'function'; name: string; closure: Closure }
        | { kind: 'if'; condition: Node; then: Node[]; otherwise: Node[] }
        | { kind: 'loop'; name?: string; collection?: Node; body: Node[] }
        | { kind: 'switch'; subject: Node; cases: { values: Node[]; body: Node[] }[] }
        | { kind: 'block'; body: Node[] }
        | { kind: 'jump'; keyword: string; value?: Node }
        /** Valid code whose value we do not follow. */
        | { kind: 'other' }
      ));
