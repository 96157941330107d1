import type { Expression, Node } from '../../hcl/syntax.ts';
import { nodesAt } from '../../hcl/tree.ts';
import { evaluate } from '../../module/evaluation/evaluate.ts';
import { flatText } from '../../module/evaluation/pieces.ts';
import { scopeInside } from '../../module/scope-at.ts';
import { kindOf, type Value } from '../../module/value.ts';
import { asConfig, asTemplate } from '../../module/workspace.ts';
import type { Edit } from '../../rules/finding.ts';
import { toJsonencode } from '../jsonencode/convert.ts';
import { NotConvertible } from '../jsonencode/tokens.ts';
import { contextsAt, isTemplate, type Cursor } from './context.ts';

/** Converts the template file, heredoc or string at a cursor to `jsonencode()`. Throws `NotConvertible`. */
export function jsonencodeAt(cursor: Cursor): Edit {
  const { source } = cursor;
  if (!isTemplate(source) && !/\.(?:tf|tofu|hcl)$/.test(source.path)) {
    throw new NotConvertible('A file of this kind cannot call functions.');
  }
  const contexts = contextsAt(cursor, 'types');
  const [first] = contexts;
  if (!first) throw new NotConvertible('No call of templatefile() renders this file.');
  const { attribute, blocks, nodes } = first;
  const template = nodes.find(({ kind }) => kind === 'template') ?? attribute?.value;
  if (template?.kind !== 'template') throw new NotConvertible('Put the cursor in a template or heredoc of JSON.');
  if (blocks[0]?.type === 'variable' && attribute?.name === 'default') {
    throw new NotConvertible('A default cannot call functions.');
  }
  if (attribute?.name === 'input_template') throw new NotConvertible('jsonencode() would escape its <placeholders>.');
  const { errors, comments } = isTemplate(source) ? asTemplate(source) : asConfig(source);
  const isWithin = ({ start }: { start: number }): boolean => template.start <= start && start <= template.end;
  if (errors.some(isWithin)) throw new NotConvertible('It has a syntax error.');
  if (comments.some(isWithin)) throw new NotConvertible('The comment in it would be lost.');

  const valuesOf = (node: Expression): Value[] => {
    const around: Node[] = nodesAt(attribute?.value ?? template, node.start);
    const down = around.slice(0, around.indexOf(node) + 1);
    return contexts.map(({ outerScope }) => evaluate(node, scopeInside(outerScope, down)));
  };
  return toJsonencode(source, template, {
    kindOf: (node) => {
      const [kind = 'any', other] = new Set(valuesOf(node).map(kindOf));
      return other || kind === 'null' ? 'any' : kind;
    },
    knownText: (node) =>
      valuesOf(node)
        .map((value) => (value.kind === 'string' ? flatText(value.pieces) : ''))
        .join(''),
  });
}
