import type { TestExpression, Word as WordNode } from 'unbash';
import { combine, equality, not, OPAQUE, type Truth } from '../facts.ts';
import { flat, known, literal, shown, type Text } from '../text.ts';
import { isSimplePattern, patternSource } from './patterns.ts';
import type { Shell } from './state.ts';
import { expandPattern, expandValue } from './words.ts';

/** The outcome of `test` or `[`, given its operands. */
export function test(operands: Text[]): Truth {
  const [first = [], second = [], third = []] = operands;
  if (flat(first) === '!' && operands.length > 1) return not(test(operands.slice(1)));
  if (operands.length < 2) return not(equality(first, []));
  if (operands.length === 2 && /^-[zn]$/.test(flat(first))) {
    return flat(first) === '-z' ? equality(second, []) : not(equality(second, []));
  }
  if (operands.length === 3 && /^(?:==?|!=|-eq|-ne)$/.test(flat(second))) {
    return /!|n/.test(flat(second)) ? not(equality(first, third)) : equality(first, third);
  }
  const difference = operands.length === 3 ? Number(known(first)) - Number(known(third)) : NaN;
  const order = { '-lt': difference < 0, '-le': difference <= 0, '-gt': difference > 0, '-ge': difference >= 0 };
  const outcome = Number.isNaN(difference) ? undefined : order[flat(second) as keyof typeof order];
  // A test of a file is about the outside, and may go either way.
  return outcome ?? (operands.length === 2 ? { subject: operands.map(shown).join(' ') } : OPAQUE);
}

export function matches(shell: Shell, subject: Text, node: WordNode): Truth {
  const pattern = expandPattern(shell, node);
  if (pattern === '*') return true;
  if (pattern === undefined || !isSimplePattern(pattern, flat(subject))) return OPAQUE;
  const value = known(subject);
  if (value !== undefined) return new RegExp(`^${patternSource(pattern)}$`).test(value);
  if (/[*?[]/.test(pattern)) return { subject: `${shown(subject)} ${pattern}` };
  return equality(subject, literal(pattern.replace(/\\([^])/g, '$1'), subject[0]!));
}

/** The outcome of `[[ … ]]`. */
export function extendedTest(shell: Shell, node: TestExpression): Truth {
  const value = (word: WordNode): Text => expandValue(shell, word).text;
  const operator = (text: string): Text => literal(text, shell.script.source[0]!);
  switch (node.type) {
    case 'TestUnary':
      return test([operator(node.operator), value(node.operand)]);
    case 'TestBinary': {
      if (!node.operator.endsWith('=')) return test([value(node.left), operator(node.operator), value(node.right)]);
      const truth = matches(shell, value(node.left), node.right);
      return node.operator === '!=' ? not(truth) : truth;
    }
    case 'TestNot':
      return node.negations.reduce(not, extendedTest(shell, node.operand));
    case 'TestGroup':
      return extendedTest(shell, node.expression);
    case 'TestLogical':
      return combine(
        node.operands.map((operand) => shell.facts.answer(extendedTest(shell, operand))),
        node.operator === '||',
      );
  }
}
