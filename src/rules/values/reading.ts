import { parseExpression, parseJson } from '../../hcl/parse.ts';
import type { Expression, Node } from '../../hcl/syntax.ts';
import { walk } from '../../hcl/tree.ts';
import { freeVariables } from '../../hcl/variables.ts';
import { flat, HOLE, unquoted, type Cause, type Text } from '../../invocations/text.ts';
import { constantValue } from '../../module/evaluation/constant.ts';
import { memoize } from '../../module/memoize.ts';
import type { VariableDeclaration } from '../../module/module.ts';
import { ANY } from '../../module/types.ts';
import { string, unknown } from '../../module/value.ts';
import { sourceText } from '../source-text.ts';
import type { Arrival, Parsed } from './arrival.ts';
import { hasStrings } from './literals.ts';

/** What goes wrong before Terraform has a value to convert. An arrival has at most one. */
export type Fault =
  | { rule: 'split' }
  | { rule: 'quotes'; kind: 'removed' | 'unprinted' | 'single' | 'curly' | 'escaped' | 'kept' }
  | { rule: 'syntax'; kind: 'malformed' | 'empty' | 'commas' | 'word' | 'call' | 'invalid'; at?: Node };

/** What Terraform makes of a value. It has neither part when that cannot be known. */
export interface Reading {
  fault?: Fault;
  parsed?: Parsed;
}

/** Terraform takes the text as it is for a primitive or undeclared type, and otherwise parses it as HCL. */
export const takesText = ({ hasType, type }: VariableDeclaration): boolean =>
  !hasType || /string|number|bool/.test(type.kind);

export const hasCause = ({ text, word }: Arrival, cause: Cause): boolean =>
  !!(word?.text ?? text)?.some((piece) => piece.cause === cause);

export const read = memoize((arrival: Arrival): Reading => {
  const { text, parsed, variable } = arrival;
  if (arrival.isMalformed) return { fault: { rule: 'syntax', kind: 'malformed' } };
  if (isSplit(arrival)) return { fault: { rule: 'split' } };
  if (parsed) {
    if (arrival.route === 'file' && parsed.expression.kind === 'invalid')
      return { fault: { rule: 'syntax', kind: 'invalid' } };
    const fault = arrival.route === 'file' ? dependence(parsed.expression) : undefined;
    return fault ? { fault } : { parsed };
  }
  if (!text || arrival.isOverridden || (arrival.module && !variable)) return {};
  if (hasCause(arrival, 'yaml-collection')) return { fault: { rule: 'syntax', kind: 'invalid' } };
  if (variable) return takesText(variable) ? asText(text, variable) : asExpression(arrival, text);
  // With no declaration in sight, only a collection that has lost its quotes is wrong whatever the type.
  const { fault } = /^[[{]/.test(flat(text)) ? asExpression(arrival, text) : {};
  return fault?.rule === 'quotes' &&
    /removed|unprinted/.test(fault.kind) &&
    (fault.kind === 'unprinted' || isSpoiltJson(text) || /^\{.*="/.test(restored(text)))
    ? { fault }
    : {};
});

function isSplit(arrival: Arrival): boolean {
  const { strays = [], word, text = [] } = arrival;
  if (hasCause(arrival, 'braces')) return true;
  if (hasCause(arrival, 'split-json') && arrival.variable && !takesText(arrival.variable)) return true;
  if (!strays.length) return false;
  const isPlain = !flat(strays[0]!.text).startsWith(HOLE);
  if (hasCause(arrival, 'powershell-split') || (isPlain && strays[0]!.site === word!.site)) return true;
  const isOperand = ({ text, site, mayBeOperand }: (typeof strays)[number]): boolean => {
    const script = sourceText(arrival.workspace, { ...site.location, start: 0 });
    const isSavedPlan =
      /plan|\./i.test(flat(text)) || ['=', ' '].some((gap) => script.includes(`-out${gap}${flat(text)}`));
    return mayBeOperand && (isSavedPlan || !arrival.module);
  };
  const value = flat(text);
  const isOpen = /,$/.test(value) || value.split(/[[{]/).length > value.split(/[\]}]/).length;
  return isOpen || strays.some((stray) => !/\uFFFC|^$/.test(flat(stray.text)) && !isOperand(stray));
}

/** The text with the double quotes that were removed from inside it. */
function restored(text: Text): string {
  return unquoted(text)
    .map((piece) => (piece.removed === '"' ? '"' : piece.text))
    .join('');
}

/** It was JSON as written, and is no longer. */
function isSpoiltJson(text: Text): boolean {
  const isJson = (source: string): boolean =>
    /^[[{]/.test(source) && !parseJson(source.replaceAll(HOLE, '0')).errors.length;
  return isJson(restored(text)) && !isJson(flat(text));
}

/** Names under which a string often has quotes of its own. */
const QUOTED_BY_NATURE =
  /quot|etag|txt|spf|dkim|pattern|filter|query|phrase|search|json|literal|expr|header|secret|password/i;

function asText(text: Text, variable: VariableDeclaration): Reading {
  const source = flat(text);
  const isQuotedVariable = source.startsWith('[') && text.some((piece) => piece.via?.[0]?.by === 'shell');
  if (isSpoiltJson(text) && !isQuotedVariable) return { fault: { rule: 'quotes', kind: 'removed' } };
  const { file, block, name, type } = variable;
  const isNatural =
    /string|any/.test(type.kind) &&
    (QUOTED_BY_NATURE.test(name) || /quot|json/i.test(file.text.slice(block.start, block.end)));
  if (/^(?:"[^"=]+"|'[^'=]+'|[“‘][^=]+[”’])$/.test(source) && !isNatural)
    return { fault: { rule: 'quotes', kind: 'kept' } };
  const expression: Expression = { kind: 'literal', start: 0, end: source.length, value: source };
  return { parsed: { expression, source, value: string(source) } };
}

/** A reference or a call, which Terraform allows in no value from outside. */
function dependence(expression: Expression): Fault | undefined {
  const [name] = freeVariables(expression);
  let call: Node | undefined;
  walk(expression, (node) => void (call ??= node.kind === 'call' ? node : undefined));
  return call ? { rule: 'syntax', kind: 'call', at: call } : name && { rule: 'syntax', kind: 'word', at: name };
}

/**
 * The text with a stand-in for each hole outside a string. `isExact` unless a stand-in is for text that could be
 * anything.
 */
function withStandIns(text: Text, isNumeric: boolean): { source: string; isExact: boolean } {
  const isBare = !/[[{("']/.test(flat(text)) && /^\s*[^\s\uFFFC]|,/.test(flat(text));
  let [source, isExact, isInString] = ['', true, false];
  for (const [index, piece] of text.entries()) {
    if (!piece.hole || isInString) {
      source += piece.text;
      for (const [token] of piece.text.matchAll(/\\.|"/g)) if (token === '"') isInString = !isInString;
      continue;
    }
    const wasQuoted = [-1, 1].every((side) => text[index + side]?.removed === '"' && text[index + 2 * side]?.text);
    const isWord = piece.hole.holds === 'word' || isBare || wasQuoted;
    source += isWord && !isNumeric ? 'x' : '0';
    isExact &&= isWord;
  }
  return { source, isExact };
}

function asExpression(arrival: Arrival, text: Text): Reading {
  const type = arrival.variable?.type;
  const isExposedJson = text.some(({ hole }) => hole?.holds === 'json' && hole.exposed);
  if (type && hasStrings(type) && isExposedJson) return { fault: { rule: 'quotes', kind: 'removed' } };
  const { source, isExact } = withStandIns(text, !!type && !hasStrings(type));
  if (!source.trim()) return { fault: { rule: 'syntax', kind: 'empty' } };
  const { expression, errors } = parseExpression(source);
  if (errors[0]?.tooDeep) return {};
  let fault: Fault | undefined = errors.length ? { rule: 'syntax', kind: 'invalid' } : dependence(expression);
  if (!isExact) {
    // Unknown text can mend a list's punctuation, but not a bare word elsewhere in it, nor its brackets.
    const word = fault?.rule === 'syntax' && fault.kind === 'word' ? fault.at : undefined;
    const isApart =
      word && !flat(text).slice(word.start, word.end).includes(HOLE) && !flat(text).slice(0, word.start).includes(HOLE);
    const kind = ({ '[]': 'list', '{}': 'map' } as const)[`${source.trim()[0]}${source.trim().at(-1)}`];
    if (!isApart && !/^\s*[[{][^\uFFFC"]*['‘“]/.test(flat(text))) {
      return kind
        ? {
            parsed: {
              expression: { kind: 'invalid', start: 0, end: 0 },
              source,
              value: unknown({ kind, element: ANY }),
            },
          }
        : {};
    }
  }
  if (!fault) {
    const isWrapped = expression.kind === 'template' && /^\s*"[[{]/.test(source) && type?.kind !== 'any';
    return isWrapped
      ? { fault: { rule: 'quotes', kind: 'kept' } }
      : { parsed: { expression, source, value: constantValue(expression) } };
  }
  const outside = source.replace(/(?<!\\)"(?:\\.|[^"\\])*"/g, '');
  let kind: (Fault & { rule: 'quotes' })['kind'] | undefined;
  if (/^\s*(?:'.*'|"[[{].*")\s*$/s.test(source) && /^\s*.[[{]/.test(source)) kind = 'kept';
  else if (/[“”‘’]/.test(outside)) kind = 'curly';
  else if (outside.includes("'")) kind = 'single';
  else if (outside.includes('\\"')) kind = 'escaped';
  else if (hasCause(arrival, 'groovy-collection')) kind = 'unprinted';
  else if (
    /^\s*[[{]/.test(source) &&
    (restored(text) !== flat(text) ||
      text.slice(1, -1).some((piece, index) => piece.removed && text[index]!.text && text[index + 2]!.text))
  )
    kind = 'removed';
  if (kind) fault = { rule: 'quotes', kind };
  else if (!/^\s*[[{]/.test(source) && source.includes(',')) fault = { rule: 'syntax', kind: 'commas' };
  return { fault };
}
