import type { Call, Expression, ForDirective } from '../../hcl/syntax.ts';
import { canHold } from '../../module/checks.ts';
import { elementsOf } from '../../module/evaluation/elements.ts';
import { evaluate } from '../../module/evaluation/evaluate.ts';
import type { Observer } from '../../module/evaluation/observer.ts';
import { locate, within, type Scope } from '../../module/evaluation/scope.ts';
import { sizeOf } from '../../module/evaluation/unknowns.ts';
import type { Evaluator } from '../../module/evaluator.ts';
import type { Location } from '../../module/files.ts';
import { anyInstance, dynamicScopes, instancesOf } from '../../module/instances.ts';
import { kindOf, textOf, type StringValue, type Value } from '../../module/value.ts';
import type { Destination } from './intent.ts';
import { resourceTypeOf, type Root } from './roots.ts';
import { TAKES_DOCUMENT } from './summary.ts';

/** A finished string, and where it goes. */
export interface Document {
  value: StringValue;
  destination: Destination;
  /** The expression that hands it over. */
  location: Location;
  /** A failure to decode it is caught. */
  guarded?: boolean;
}

export interface LoopSite {
  file: string;
  node: ForDirective;
  kind: ReturnType<typeof kindOf>;
}

/** Functions that hand a string on as it is, as far as JSON goes. */
const HANDS_ON = /^(?:lookup|coalesce|sensitive|nonsensitive|tostring|trimspace|chomp|length)$/;
const MAX_INSTANCES = 50;

/** Evaluates roots, and gathers the strings that they finish. */
export class Collector implements Observer {
  /** The origins of strings that are only material for others, and so need not be whole documents. */
  readonly fragments = new Set<Expression | undefined>();
  readonly loops = new Map<ForDirective, LoopSite>();
  private documents: Document[] = [];
  private root?: Root;
  private destination: Destination = { trail: [] };

  /** The evaluator must have this as its observer. Nothing, if its world breaks a condition that the code states. */
  collect(evaluator: Evaluator, root: Root): Document[] {
    const { expression, trail, declaration, nested, file } = root;
    const block = nested.at(-1) ?? declaration?.block;
    const destination = { name: trail.at(-1), trail, block, resourceType: resourceTypeOf(declaration) };
    [this.root, this.documents, this.destination] = [root, [], destination];
    const scopes = scopesOf(evaluator, root);
    const location = { file, start: expression.start, end: expression.end };
    for (const scope of scopes) {
      const value = evaluate(expression, scope);
      if (evaluator.spend(sizeOf(value))) this.gather(value, { destination, location });
    }
    const { documents } = this;
    this.root = undefined;
    return documents.length && isAllowed(evaluator, root, scopes[0]!) ? documents : [];
  }

  call(node: Call, args: Value[], scope: Scope): void {
    const { root } = this;
    if (!TAKES_DOCUMENT.test(node.name)) {
      if (!HANDS_ON.test(node.name)) args.forEach((argument) => this.inserted(argument));
    } else if (
      root &&
      args[0] &&
      (scope.template ||
        (scope.file === root.file && node.start >= root.expression.start && node.end <= root.expression.end))
    ) {
      const destination = node.name.startsWith('base64')
        ? { ...this.destination, resourceType: undefined }
        : { trail: [] };
      this.gather(args[0], {
        destination: { ...destination, call: node.name },
        location: locate(scope, node),
        guarded: !!scope.guard,
      });
    }
  }

  inserted(value: Value): void {
    if (value.kind === 'string' && value.origin) this.fragments.add(value.origin);
  }

  loop(node: ForDirective, collection: Value, { file, pieces }: Scope): void {
    if (!pieces) this.loops.set(node, { file, node, kind: kindOf(collection) });
  }

  private gather(value: Value, where: Omit<Document, 'value'>): void {
    if (value.kind === 'string') this.documents.push({ value, ...where });
    else if ('items' in value) for (const item of value.items) this.gather(item, where);
    else if ('entries' in value) {
      for (const { key, value: item } of elementsOf(value)) {
        const name = textOf(key) ?? '';
        this.gather(item, {
          ...where,
          destination: { ...where.destination, name, trail: [...where.destination.trail, name] },
        });
      }
    }
  }
}

function scopesOf(evaluator: Evaluator, { attribute, declaration, nested, file }: Root): Scope[] {
  const isRepetition = !nested.length && attribute.name === 'for_each';
  if (!declaration || isRepetition) return [evaluator.scope(file)];
  const instances = instancesOf(evaluator, declaration);
  // Supposed instances are all alike.
  const limit = instances?.[0]?.key?.kind === 'unknown' ? 1 : MAX_INSTANCES;
  let scopes = (instances?.slice(0, limit).map(({ scope }) => scope) ?? [anyInstance(evaluator, declaration)]).map(
    (scope) => within(scope, { file }),
  );
  for (const block of nested.slice(0, -1)) {
    if (block.type === 'dynamic')
      scopes = scopes.flatMap((scope) => dynamicScopes(scope, block).scopes).slice(0, MAX_INSTANCES);
  }
  return scopes;
}

/** Whether the validations of the variables that were read, and the block's preconditions, can hold. */
function isAllowed(evaluator: Evaluator, { declaration }: Root, scope: Scope): boolean {
  if (evaluator.world) evaluator.world.frozen = true;
  const blocks = [...evaluator.variablesRead, ...(declaration ? [declaration] : [])].map(({ block }) => block);
  return canHold(scope, blocks);
}
