import type { Call, Expression } from '../../hcl/syntax.ts';
import { expand } from '../evaluation/elements.ts';
import { evaluate } from '../evaluation/evaluate.ts';
import { within, type Scope } from '../evaluation/scope.ts';
import { holdsOf, isKnown, oneOf, resultOf } from '../evaluation/unknowns.ts';
import { ANY, BOOL } from '../types.ts';
import { bool, UNKNOWN, type Unknown, type Value } from '../value.ts';
import { decodingFunctions } from './decoding.ts';
import { encodingFunctions } from './encoding.ts';
import { fileFunctions } from './files.ts';
import type { Builtin } from './function.ts';
import { listFunctions } from './lists.ts';
import { mapFunctions } from './maps.ts';
import { accepts } from './parameters.ts';
import { scalarFunctions } from './scalars.ts';
import { textFunctions } from './text.ts';

// Built on first use: the functions and the evaluator import each other.
let builtins: Map<string, Builtin> | undefined;

function builtinNamed(name: string): Builtin | undefined {
  builtins ??= new Map(
    [
      textFunctions,
      listFunctions,
      mapFunctions,
      scalarFunctions,
      encodingFunctions,
      decodingFunctions,
      fileFunctions,
    ].flatMap((group) => Object.entries(group())),
  );
  return builtins.get(name);
}

export function call(scope: Scope, node: Call): Value {
  const name = node.name.replace(/^core::/, '');
  if (name === 'try') return attempt(scope, node);
  if (name === 'can') return can(scope, node);
  const args = node.args.map((argument) => evaluate(argument, scope));
  const builtin = builtinNamed(name);
  const rest = node.expands ? expand(scope, args.at(-1)) : undefined;
  if (rest && 'items' in rest) args.splice(-1, 1, ...rest.items);
  scope.evaluator.observer?.call?.(node, args, scope);
  if (!accepts(scope, name, node, args)) return UNKNOWN;
  const runs = args.length > 0 && (!node.expands || (rest && 'items' in rest));
  const known = runs ? builtin?.run?.(args, scope, node) : undefined;
  if (known) return known;
  const result = resultOf(scope, builtin?.type ?? ANY, args, name);
  if (builtin?.holds !== 'same') result.holds = builtin?.holds;
  else if (runs) {
    // What is cut from JSON leaves something else.
    result.holds = args.length === 1 || holdsOf(args[0]!) === 'plain' ? holdsOf(args[0]!) : undefined;
    const example = args[0]!.kind === 'unknown' && args[0]!.example;
    if (example) result.example = builtin.run?.([example, ...args.slice(1)], scope, node);
  }
  return result;
}

function guarded(scope: Scope, node: Call, index: number): Value | undefined {
  const guard = { failed: false };
  const value = evaluate(node.args[index]!, within(scope, { guard, uncertain: false }));
  return guard.failed ? undefined : value;
}

/** Whether an index gave an element that the world supposes, as in the test for a next element, `can(list[i + 1])`. */
function isSupposedElement(scope: Scope, argument: Expression | undefined, value: Value): boolean {
  if (argument?.kind !== 'index' || value.kind !== 'unknown' || !/#\d+$/.test(value.id ?? '')) return false;
  scope.evaluator.world?.suppose(value.id!, { comparison: '==', constant: null, holds: false });
  return true;
}

/** `var.x` and `local.x` cannot fail, even where their value is unknown. */
const isNamedValue = (argument: Expression | undefined): boolean =>
  argument?.kind === 'attribute' && argument.target.kind === 'variable' && /^(?:var|local)$/.test(argument.target.name);

function attempt(scope: Scope, node: Call): Value {
  const options: Value[] = [];
  for (let index = 0; index < node.args.length; index++) {
    const isLast = index === node.args.length - 1;
    // When the last resort fails, so does the call.
    const value =
      isLast && index
        ? evaluate(node.args[index]!, options.length ? within(scope, { uncertain: true, fallback: true }) : scope)
        : guarded(scope, node, index);
    if (value) options.push(value);
    if (isNamedValue(node.args[index]) && !scope.template) break;
    if (value && (value.kind !== 'unknown' || isSupposedElement(scope, node.args[index], value))) break;
  }
  if (options.length < 2) return options[0] ?? UNKNOWN;
  const { id, example } = options[0] as Unknown;
  const fallback = options.at(-1)!;
  const isEmpty = ('items' in fallback && !fallback.items.length) || ('entries' in fallback && !fallback.entries.size);
  return { ...oneOf(scope, options), id, example: example ?? (isEmpty ? fallback : undefined) };
}

function can(scope: Scope, node: Call): Value {
  const value = node.args.length === 1 ? guarded(scope, node, 0) : UNKNOWN;
  return !value || isKnown(value) || isSupposedElement(scope, node.args[0], value)
    ? bool(!!value)
    : resultOf(scope, BOOL, [value], 'can');
}
