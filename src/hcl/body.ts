import { expression } from './expression.ts';
import type { BlockStore } from './reuse.ts';
import type { Scanner } from './scanner.ts';
import type { Attribute, Block, Body, Name } from './syntax.ts';
import { quoted } from './template.ts';
import { constantString } from './tree.ts';

/** Recovery may read the rest of the file again for each fault, so their number is bounded. */
const MAX_ERRORS = 100;
const TOP_LEVEL_BLOCK =
  /^(?:(?:resource|data|ephemeral|variable|output|module|provider|check) +["\w].*|(?:locals|terraform|moved|import|removed) *)\{/gm;

export function fileBody(s: Scanner, store?: BlockStore): Body {
  const body: Body = { attributes: [], blocks: [] };
  const names = new Set<string>();
  const whole = s.text;
  store?.begin(whole);
  while (hasItem(s)) {
    // Recovery may have stepped back over comments, which are recorded only once.
    const inStep = (s.comments.at(-1)?.start ?? -1) < s.at ? store : undefined;
    const known = inStep?.take(s.at);
    if (known) {
      body.blocks.push(known.block);
      for (const comment of known.comments) s.comments.push(comment);
      s.at = known.end;
      continue;
    }
    const [start, errors, comments] = [s.at, s.errors.length, s.comments.length];
    let found = item(s);
    if (s.errors.length === errors) {
      if (found && 'type' in found)
        inStep?.keep({ start, end: s.at, block: found, comments: s.comments.slice(comments) });
    } else if (s.errors.slice(errors).some((error) => !error.sequence)) {
      // An unclosed bracket swallows the blocks after it: read this one again as if the file ended before them.
      TOP_LEVEL_BLOCK.lastIndex = start + 1;
      const next = TOP_LEVEL_BLOCK.exec(whole)?.index ?? Infinity;
      if (next < s.at) {
        s.rewind(start);
        s.text = whole.slice(0, next);
        found = item(s);
        s.text = whole;
        s.at = next;
      }
    }
    add(s, body, names, found);
  }
  // Once parsing has given up, each open block looks unclosed.
  s.errors.splice(MAX_ERRORS);
  return body;
}

function hasItem(s: Scanner): boolean {
  return s.attempt(
    () => s.errors.length < MAX_ERRORS && s.peek(true) !== '',
    (error) => {
      s.errors.push(error);
      s.at = s.text.length;
      return false;
    },
  );
}

function add(s: Scanner, body: Body, names: Set<string>, found: Attribute | Block | undefined): void {
  if (!found) return;
  if ('type' in found) body.blocks.push(found);
  else if (names.has(found.name)) s.report(`"${found.name}" is already set here.`, found.nameSpan);
  else {
    names.add(found.name);
    body.attributes.push(found);
  }
}

function item(s: Scanner): Attribute | Block | undefined {
  const start = s.at;
  let found: Attribute | Block | undefined;
  return s.attempt(
    () => {
      const name = s.identifier() ?? s.fail('Expected an argument or a block.');
      if (s.eat('=')) {
        const pending = (found = attribute(name, s.lineEnd()));
        pending.value = expression(s);
        pending.end = pending.value.end;
      } else found = block(s, name);
      if (s.peek() !== '' && !s.eat('\n')) s.fail('Expected a line break.');
      return found;
    },
    (error) => {
      s.errors.push(error);
      skipItem(s, start);
      return found && 'name' in found ? attribute(found.nameSpan as Name, s.lineEnd(start)) : found;
    },
  );
}

/** An attribute whose value has not been read. */
function attribute(name: Name, end: number): Attribute {
  const value = { kind: 'invalid', start: name.end, end } as const;
  return { start: name.start, end, name: name.name, nameSpan: name, value };
}

/** Moves to the next line that, by its indentation, is no longer part of the item at `start`. */
function skipItem(s: Scanner, start: number): void {
  const indent = Math.min(start - s.text.lastIndexOf('\n', start) - 1, 200);
  const closesParent = indent ? `|[ \\t]{0,${indent - 1}}\\}` : '';
  const next = new RegExp(`\\n(?:[ \\t]{0,${indent}}[\\w-]+[ \\t]*[="{]${closesParent})`, 'g');
  next.lastIndex = start;
  s.at = next.exec(s.text)?.index ?? s.text.length;
}

function block(s: Scanner, type: Name): Block {
  const { start } = type;
  const header = { start, end: type.end };
  const labels: Name[] = [];
  while (!s.eat('{')) {
    labels.push(label(s));
    header.end = s.at;
  }
  const result: Block = { start, end: start, type: type.name, labels, header, attributes: [], blocks: [] };
  s.descend();
  if (s.eat('\n')) {
    const names = new Set<string>();
    while (hasItem(s) && s.peek() !== '}') add(s, result, names, item(s));
    if (!s.eat('}')) s.report('This block is never closed.', header);
  } else if (!s.eat('}')) {
    const only = attribute(s.identifier() ?? s.fail('Expected an argument or a line break.'), 0);
    s.expect('=');
    only.value = expression(s);
    only.end = only.value.end;
    result.attributes.push(only);
    s.expect('}');
  }
  s.depth--;
  result.end = s.at;
  return result;
}

function label(s: Scanner): Name {
  if (s.peek() !== '"') return s.identifier() ?? s.fail('Expected "=" for an argument, or "{" for a block.');
  const written = quoted(s);
  const name = constantString(written) ?? s.fail('A label cannot hold "${" or "%{".', written);
  return { name, start: written.start + 1, end: written.end - 1 };
}
