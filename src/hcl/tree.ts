import type { Attribute, Body, Expression, Node, Span, Text } from './syntax.ts';

/** Calls `visit` on each direct child, in source order. */
export function forEachChild(node: Node, visit: (child: Node) => void): void {
  switch (node.kind) {
    case 'template':
      return node.parts.forEach((part) => visit(part));
    case 'interpolation':
      return visit(node.value);
    case 'if':
      return [node.condition, ...node.then, ...node.otherwise].forEach((child) => visit(child));
    case 'loop':
      return [node.collection, ...node.body].forEach((child) => visit(child));
    case 'attribute':
      return visit(node.target);
    case 'index':
      visit(node.target);
      return visit(node.key);
    case 'splat':
      visit(node.target);
      return visit(node.each);
    case 'call':
      return node.args.forEach((argument) => visit(argument));
    case 'tuple':
      return node.items.forEach((item) => visit(item));
    case 'object':
      return node.items.forEach(({ key, value }) => (visit(key), visit(value)));
    case 'for':
      return [node.collection, node.key, node.value, node.condition].forEach((child) => child && visit(child));
    case 'conditional':
      return [node.condition, node.then, node.otherwise].forEach((child) => visit(child));
    case 'binary':
      visit(node.left);
      return visit(node.right);
    case 'unary':
      return visit(node.operand);
    case 'parentheses':
      return visit(node.inner);
  }
}

/** Visits a node and all below it, parents first. Returning false skips a node's children. */
export function walk(node: Node, visit: (node: Node) => boolean | void): void {
  const step = (next: Node): void => {
    if (visit(next) !== false) forEachChild(next, step);
  };
  step(node);
}

export const contains = (span: Span, offset: number): boolean => span.start <= offset && offset <= span.end;

/** The nodes around an offset, outermost first. An offset at a node's end counts as inside it. */
export function nodesAt(root: Node, offset: number): Node[] {
  const path: Node[] = [];
  for (let next: Node | undefined = contains(root, offset) ? root : undefined; next;) {
    const node: Node = next;
    path.push(node);
    next = undefined;
    forEachChild(node, (child) => {
      if (contains(child, offset)) next = child;
    });
  }
  return path;
}

export function attributeOf(body: Body, name: string): Attribute | undefined {
  return body.attributes.find((attribute) => attribute.name === name);
}

/** The text of a bare key, or of a string with no `${…}` or `%{…}` in it. */
export function constantString(node: Expression | undefined): string | undefined {
  if (node?.kind === 'literal') return typeof node.value === 'string' ? node.value : undefined;
  if (node?.kind !== 'template') return undefined;
  let text = '';
  for (const part of node.parts) {
    if (part.kind !== 'text') return undefined;
    text += part.text;
  }
  return text;
}

/** Where the characters `from` to `to` of a piece of text were written. */
export function spanInText(piece: Omit<Text, 'kind'>, from: number, to: number): Span {
  const { start, end } = piece;
  return end - start === piece.text.length ? { start: start + from, end: start + to } : { start, end };
}

/** `a.b.c` as its names, or nothing when the expression is not such a chain. */
export function dottedNames(node: Expression): string[] | undefined {
  if (node.kind === 'variable') return [node.name];
  const before = node.kind === 'attribute' ? dottedNames(node.target) : undefined;
  if (node.kind === 'attribute') before?.push(node.name);
  return before;
}
