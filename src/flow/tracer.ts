import type { Call, Expression, For, Node } from '../hcl/syntax.ts';
import { attributeOf, forEachChild } from '../hcl/tree.ts';
import type { Location } from '../module/files.ts';
import type { Declaration, Module } from '../module/module.ts';
import { type Address, type AttributePath, bareKey, modulePrefix, parseAddress } from './address.ts';
import { type Configuration, locationIn } from './configuration.ts';
import { definitionOf } from './definitions.ts';
import { keyOf } from './keys.ts';
import { loopScope, type Scope, splatItem } from './scopes.ts';
import { isSecretName } from './secret-names.ts';
import { anyDepth, flattened, inside, named, type Selector, splitKey } from './selector.ts';

export interface Hop {
  name: string;
  location: Location;
}

/** How a value travels. `hops` run from where it is used towards where it comes from. */
export interface Trail {
  hops: Hop[];
  /** A function or an operator is on the way, so the value does not arrive as it left. */
  transformed?: boolean;
  /** It is one of several that could be chosen, so it may not arrive at all. */
  alternative?: boolean;
}

/** A resource's attribute that a value is made from. A key that is absent from `address` could be any. */
export interface Origin extends Trail {
  address: Address;
  path: AttributePath;
  reference: Location;
}

const sameShape =
  /^(?:try|merge|coalesce|coalescelist|tomap|tolist|tostring|tonumber|tobool|sensitive|nonsensitive|ephemeralasnull)$/;
const sameElements =
  /^(?:values|concat|distinct|toset|sort|compact|reverse|slice|setunion|setintersection|setsubtract|matchkeys)$/;
const maxSteps = 200_000;
const maxHops = 200;

const isSensitive = ({ block }: Declaration): boolean => {
  const flag = attributeOf(block, 'sensitive')?.value;
  return flag?.kind === 'literal' && flag.value === true;
};
const among = (trail: Trail): Trail => ({ ...trail, alternative: true });

/** Follows an expression back to the resource attributes that it is made from, one field at a time. */
export class Tracer {
  readonly origins: Origin[] = [];
  /** Calls that read a file, whose result can change between plan and apply. */
  readonly fileReads: Hop[] = [];
  /** The outputs of called modules that were asked for. */
  readonly outputReads: { module: Module; name?: string }[] = [];
  /** Whether a value that is marked sensitive, or named like a secret, flows in. */
  sensitive = false;
  /** Whether some value came from where we cannot look, such as a module that is not downloaded. */
  incomplete = false;
  /** Whether it met its limit and stopped early. */
  exhausted = false;
  private readonly seen = new Map<Node, Set<string>>();
  private steps = 0;

  constructor(private readonly configuration: Configuration) {}

  trace(node: Node, selector: Selector, scope: Scope, trail: Trail): void {
    if (++this.steps > maxSteps || trail.hops.length > maxHops) return void (this.incomplete = this.exhausted = true);
    switch (node.kind) {
      case 'variable':
      case 'item':
      case 'attribute':
      case 'index':
      case 'splat':
        return this.traversal(node, selector, scope, trail);
      case 'parentheses':
        return this.trace(node.inner, selector, scope, trail);
      case 'conditional':
        this.trace(node.condition, [], scope, { ...trail, transformed: true });
        return [node.then, node.otherwise].forEach((branch) => this.trace(branch, selector, scope, among(trail)));
      case 'tuple': {
        const only = node.items[Number(named(selector[0]))];
        return (only ? [only] : node.items).forEach((item) =>
          this.trace(item, inside(selector), scope, only || selector.length === 0 ? trail : among(trail)),
        );
      }
      case 'object': {
        const [wanted, ...rest] = flattened(selector);
        for (const { key, value } of node.items) {
          const name = keyOf(key, scope);
          if (name === undefined) this.trace(key, [], scope, { ...trail, transformed: true });
          if (wanted === undefined || name === undefined || name === wanted)
            this.trace(value, rest, scope, name === wanted || selector.length === 0 ? trail : among(trail));
        }
        return;
      }
      case 'for':
        return this.comprehension(node, selector, scope, trail);
      case 'loop': {
        const inner = loopScope(this, node, scope);
        return node.body.forEach((part) => this.trace(part, [], inner, trail));
      }
      case 'call':
        return this.call(node, selector, scope, trail);
      case 'template':
        if (node.parts.length === 1 && node.parts[0]!.kind === 'interpolation') {
          return this.trace(node.parts[0]!.value, selector, scope, trail);
        }
    }
    forEachChild(node, (child) => this.trace(child, [], scope, { ...trail, transformed: true }));
  }

  private comprehension(node: For, selector: Selector, scope: Scope, trail: Trail): void {
    const keepsKeys = node.key?.kind === 'variable' && node.key.name === node.keyName?.name;
    const inner = loopScope(this, node, scope, keepsKeys ? named(selector[0]) : undefined);
    this.trace(node.value, node.key ? flattened(selector).slice(node.groups ? 2 : 1) : inside(selector), inner, trail);
    for (const control of [node.key, node.condition])
      if (control) this.trace(control, [], inner, { ...trail, transformed: true });
  }

  private call(node: Call, selector: Selector, scope: Scope, trail: Trail): void {
    const { name, args } = node;
    const [first, second] = args;
    const each = (expressions: Expression[], wanted: Selector): void =>
      expressions.forEach((argument) =>
        this.trace(argument, node.expands ? [undefined, ...wanted] : wanted, scope, among(trail)),
      );
    if (name === 'sensitive') this.sensitive = true;
    if (/^(?:file|templatefile)/.test(name))
      this.fileReads.push({ name: `${name}()`, location: locationIn(scope.file, node) });

    if (sameShape.test(name)) each(args, selector);
    else if (sameElements.test(name))
      each(args, selector[0] === anyDepth ? selector : [undefined, ...selector.slice(1)]);
    else if (name === 'flatten') each(args, [anyDepth, ...inside(flattened(selector))]);
    else if (name === 'zipmap' && first && second) {
      this.trace(first, [], scope, { ...trail, transformed: true });
      each([second], [undefined, ...flattened(selector).slice(1)]);
    } else if (name === 'chunklist') each(args.slice(0, 1), [undefined, ...flattened(selector).slice(2)]);
    else if (name === 'setproduct') {
      const [, position, ...rest] = flattened(selector);
      const only = node.expands ? undefined : args[Number(named(position))];
      each(only ? [only] : args, [undefined, ...rest]);
    } else if (name === 'one') each(args, [undefined, ...selector]);
    else if ((name === 'lookup' || name === 'element') && first && second) {
      each([first], [name === 'lookup' ? keyOf(second, scope) : undefined, ...selector]);
      each(args.slice(2), selector);
    } else if (name !== 'length' && name !== 'keys') {
      for (const argument of args) this.trace(argument, [], scope, { ...trail, transformed: true });
    }
  }

  private traversal(whole: Expression, wanted: Selector, scope: Scope, trail: Trail): void {
    const selector = [...wanted];
    const peel = (node: Expression): Expression => {
      if (node.kind === 'attribute') selector.unshift(node.name);
      else if (node.kind === 'index') {
        selector.unshift(keyOf(node.key, scope));
        this.trace(node.key, [], scope, { ...trail, transformed: true });
      } else if (node.kind === 'splat') {
        const element = selector[0] === anyDepth ? undefined : selector.shift();
        peel(node.each);
        selector.unshift(element);
      } else return node;
      return peel(node.target);
    };
    const root = peel(whole);
    if (root.kind === 'item') return scope.loops?.get(splatItem)?.trace?.(selector, trail);
    if (root.kind !== 'variable') return this.trace(root, selector, scope, trail);
    const loop = scope.loops?.get(root.name);
    if (loop) return loop.trace?.(selector, trail);
    this.reference(root.name, selector, scope, trail, locationIn(scope.file, whole));
  }

  private reference(root: string, [first, ...rest]: Selector, scope: Scope, trail: Trail, at: Location): void {
    const { instance, owner } = scope;
    const { module } = instance;
    const name = named(first) ?? '';
    const follow = (label: string, value: Expression, selector: Selector, next: Scope): void => {
      const visit = [
        modulePrefix(next.instance.path),
        next.owner?.key,
        trail.transformed,
        ...selector.map(String),
      ].join('\n');
      if (this.seen.get(value)?.has(visit)) return;
      this.seen.set(value, (this.seen.get(value) ?? new Set<string>()).add(visit));
      const hops = [...trail.hops, { name: label, location: locationIn(next.file, value) }];
      this.trace(value, selector, next, { ...trail, hops });
    };

    if (root === 'local' || root === 'each' || root === 'var') {
      const variable = root === 'var' ? module.variables.get(name) : undefined;
      this.sensitive ||= (variable !== undefined && isSensitive(variable)) || isSecretName(name);
      const definition = definitionOf(root, name, scope);
      if (!definition) return;
      if (root === 'each') follow('each.value', definition.value, [bareKey(owner?.key), ...rest], definition.scope);
      else follow(`${modulePrefix(instance.path)}${root}.${name}`, definition.value, rest, definition.scope);
    } else if (root === 'module') {
      const call = module.calls.get(name);
      const { key, path } = splitKey(call, rest);
      const child = this.configuration.child(instance, { name, key });
      if (!child) return void (this.incomplete = true);
      this.outputReads.push({ module: child.module, name: path[0] });
      for (const output of child.module.outputs.values()) {
        const value = attributeOf(output.block, 'value');
        if (!value || (path[0] !== undefined && path[0] !== output.name)) continue;
        const next = { instance: child, file: child.module.fileOf(output, value) };
        this.sensitive ||= isSensitive(output);
        follow(modulePrefix(child.path) + output.name, value.value, path.slice(1), next);
      }
    } else {
      const isData = root === 'data';
      const declaration = module.resources.get(isData ? `data.${name}.${named(rest[0])}` : `${root}.${name}`);
      if (!declaration) return;
      const { key, path } = splitKey(declaration, isData ? rest.slice(1) : rest);
      const address = { ...parseAddress(declaration.address)!, modules: instance.path, key };
      this.origins.push({ ...trail, address, path, reference: at });
    }
  }
}
