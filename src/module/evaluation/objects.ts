import type { Body } from '../../hcl/syntax.ts';
import { attributeOf } from '../../hcl/tree.ts';
import type { Evaluator } from '../evaluator.ts';
import type { Location } from '../files.ts';
import { renderString } from '../functions/templates.ts';
import { anyInstance, instancesOf } from '../instances.ts';
import type { Declaration } from '../module.ts';
import { ANY, type Type } from '../types.ts';
import { UNKNOWN, unknown, type Reference, type Unknown, type Value } from '../value.ts';
import { mappingOf } from './elements.ts';
import { evaluate } from './evaluate.ts';
import { locate, type Scope } from './scope.ts';
import { afterApplyOf, identityOf } from './unknowns.ts';

const PLAIN_ATTRIBUTE =
  /(?:^|_)(?:arn|name|url|uri|endpoint|fqdn|email|bucket|region|self_link|hostname|cidr_block|ip)$/;
/** These clouds' ids are names, bar those of accounts and projects. Other providers' ids may be numbers. */
const HAS_NAMED_ID = /^(?:data\.)?(?:aws|azurerm|google)_(?!.*(?:account|identity|project|organization))/;

function contentOf(address: string, name: string): Unknown['holds'] {
  if (PLAIN_ATTRIBUTE.test(name) || (name === 'id' && HAS_NAMED_ID.test(address))) return 'plain';
  if (/_(?:pem|openssh)$/.test(name)) return 'lines';
  return /^data\.aws_iam_policy_document\./.test(address) && name.endsWith('json') ? 'json' : undefined;
}

/** One instance, or the list or map of them that `count` or `for_each` makes. */
function repeated(
  evaluator: Evaluator,
  declaration: Declaration,
  instance: (scope: Scope, id?: string) => Value,
): Value {
  const id = evaluator.world && evaluator.prefix + declaration.address;
  const kind = attributeOf(declaration.block, 'count') ? 'list' : attributeOf(declaration.block, 'for_each') && 'map';
  if (!kind) return instance(evaluator.scope(declaration.file.path), id);
  const elements = instancesOf(evaluator, declaration)?.map(({ key, scope }) => ({
    key: key!,
    value: instance(scope, id && `${id}[${identityOf(key!)}]`),
  }));
  const known =
    elements &&
    (kind === 'list'
      ? { kind: 'tuple' as const, items: elements.map(({ value }) => value) }
      : mappingOf('object', elements));
  return known ?? { ...unknown({ kind, element: ANY }), id, element: instance(anyInstance(evaluator, declaration)) };
}

export function resourceValue(evaluator: Evaluator, resource: Declaration): Value {
  const { address } = resource;
  return repeated(evaluator, resource, (scope, id) => {
    const member = (name: string, at: Location): Value => {
      if (name === 'rendered' && address.startsWith('data.template_file.')) return renderedTemplate(scope, resource);
      const holds = contentOf(address, name);
      const afterApply = evaluator.tracksApply ? whyAfterApply(scope, resource, name, at) : undefined;
      return { kind: 'unknown', type: ANY, id: id && `${id}.${name}`, holds, afterApply };
    };
    return { kind: 'unknown', type: ANY, id, member };
  });
}

export function renderedTemplate(scope: Scope, { block }: Declaration): Value {
  const [text, variables] = [attributeOf(block, 'template'), attributeOf(block, 'vars')];
  // Terraform 0.11 wrote `vars` as a block.
  if (!text || block.blocks.length) return UNKNOWN;
  return scope.evaluator.once(scope, () =>
    renderString(scope, evaluate(text.value, scope), {
      call: locate(scope, block.header),
      subject: locate(scope, text.value),
      render: {
        variables: variables ? evaluate(variables.value, scope) : { kind: 'object', entries: new Map() },
        variablesNode: variables?.value,
      },
    }),
  );
}

/** An argument is known when its expression is, and a data source when all of its arguments are. */
function whyAfterApply(
  scope: Scope,
  { address, block }: Declaration,
  name: string,
  location: Location,
): Reference | undefined {
  const { evaluator } = scope;
  const valuesIn = (body: Body): Value[] => [
    ...body.attributes.map((attribute) => evaluator.once(attribute.value, () => evaluate(attribute.value, scope))),
    ...body.blocks.flatMap(valuesIn),
  ];
  const own = { text: `${evaluator.prefix}${address}.${name}`, location };
  const argument = attributeOf(block, name);
  if (argument) return afterApplyOf(valuesIn({ attributes: [argument], blocks: [] })[0]!);
  if (block.type !== 'data') return own;
  return afterApplyOf({ kind: 'tuple', items: valuesIn(block) }) ?? (attributeOf(block, 'depends_on') && own);
}

export function callValue(evaluator: Evaluator, call: Declaration): Value {
  const called = evaluator.module.called(call);
  const complete = called?.paths.length === called?.files.length && called?.files.every((file) => !file.errors.length);
  const names = complete ? [...called!.outputs.keys()] : undefined;
  const type: Type = names ? { kind: 'object', attributes: new Map(names.map((name) => [name, { type: ANY }])) } : ANY;
  return repeated(evaluator, call, (scope, id) => {
    let child: Evaluator | undefined;
    const member = (name: string, location: Location): Value | undefined => {
      if (called?.outputs.has(name)) return (child ??= evaluator.child(call, scope))?.output(name) ?? UNKNOWN;
      if (complete) return undefined;
      const afterApply = { text: `${evaluator.prefix}${call.address}.${name}`, location };
      const holds = /(?:^|_)arn$/.test(name) ? 'plain' : undefined;
      return { kind: 'unknown', type: ANY, id: id && `${id}.${name}`, holds, afterApply };
    };
    return { kind: 'unknown', type, id, member };
  });
}
