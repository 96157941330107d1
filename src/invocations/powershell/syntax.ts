import type { Span } from '../../hcl/syntax.ts';

/** Characters of a string: verbatim, or the meaning of one escape sequence. Empty for a quote inside a word. */
export interface Characters extends Span {
  kind: 'characters';
  text: string;
}

export interface StringNode extends Span {
  kind: 'string';
  /** Empty for a bare word. */
  quote: '' | '"' | "'";
  parts: (Characters | Node)[];
}

export interface Parameter {
  name: string;
  /** Its attributes and type, as written. */
  type: string;
  fallback?: Node;
}

export interface Block extends Span {
  kind: 'block';
  parameters: Parameter[];
  body: Node[];
}

export interface Command extends Span {
  kind: 'command';
  /** The name, then the arguments. */
  words: Node[];
}

export type Node =
  | StringNode
  | Block
  | Command
  | (Span &
      (
        | { kind: 'number'; text: string }
        | { kind: 'variable'; name: string }
        | { kind: 'type'; name: string }
        /** `a, b` */
        | { kind: 'list'; items: Node[] }
        | { kind: 'group'; opening: string; body: Node[] }
        | { kind: 'table'; entries: { key: Node; value: Node }[] }
        | { kind: 'member'; target: Node; key: Node; args?: Node[] }
        | { kind: 'operation'; operator: string; operands: Node[] }
        | { kind: 'assignment'; target: Node; operator: string; value: Node }
        | { kind: 'pipeline'; stages: Node[] }
        | { kind: 'function'; name: string; block: Block }
        | { kind: 'if'; condition: Node; then: Node; otherwise?: Node }
        | { kind: 'loop'; name?: string; header: Node[]; block: Block }
        | { kind: 'switch'; arms: Block[] }
        | { kind: 'jump'; keyword: string; value?: Node }
      ));
