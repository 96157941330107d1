import type { Attribute, Block } from '../hcl/syntax.ts';
import { attributeOf } from '../hcl/tree.ts';
import type { Location } from '../module/files.ts';
import {
  type Address,
  type AttributePath,
  pathsOverlap,
  blockAddress,
  formatAddress,
  modulePrefix,
  type Step,
} from './address.ts';
import { type Configuration, locationIn, type ResourceInstance } from './configuration.ts';
import { append } from './lists.ts';
import { iteratorScope, type Scope } from './scopes.ts';
import { type Origin, Tracer } from './tracer.ts';

const metaArguments = new Set([
  'count',
  'for_each',
  'depends_on',
  'provider',
  'lifecycle',
  'provisioner',
  'connection',
]);
/** Attributes that providers compute from an argument and their own defaults. */
const derivedFrom: Record<string, string> = {
  tags_all: 'tags',
  effective_labels: 'labels',
  terraform_labels: 'labels',
};

const typeOf = (block: Block): string => (block.type === 'dynamic' ? (block.labels[0]?.name ?? '') : block.type);

/** Traces the arguments of a resource that lie on a path: all of them for an empty one. Gives the first. */
export function traceArguments(tracer: Tracer, resource: ResourceInstance, path: AttributePath): Location | undefined {
  const { instance, declaration, key } = resource;
  const label = modulePrefix(instance.path) + declaration.address + (key === undefined ? '' : `[${key}]`);
  let first: Location | undefined;

  const visit = (
    body: Block,
    [wanted, ...rest]: AttributePath,
    scopeOf: (item: Attribute | Block) => Scope,
    prefix: string,
  ): void => {
    const isWanted = (name: string): boolean =>
      (wanted === undefined || name === wanted || name === derivedFrom[wanted]) &&
      !(prefix === label && metaArguments.has(name));
    for (const attribute of body.attributes.filter(({ name }) => isWanted(name))) {
      const scope = scopeOf(attribute);
      const location = locationIn(scope.file, attribute.nameSpan);
      first ??= location;
      tracer.trace(attribute.value, rest, scope, { hops: [{ name: `${prefix}.${attribute.name}`, location }] });
    }
    const blocks = body.blocks.filter((block) => isWanted(typeOf(block)));
    // A single nested block has no index in its path. An index may be a set's, so it picks no block.
    const inner = rest[0] === undefined || /^\d+$/.test(rest[0]) ? rest.slice(1) : rest;
    for (const block of blocks) {
      const [name, scope] = [`${prefix}.${typeOf(block)}`, scopeOf(block)];
      const collection = block.type === 'dynamic' ? attributeOf(block, 'for_each')?.value : undefined;
      const content = block.blocks.find(({ type }) => type === 'content');
      if (!collection || !content) {
        visit(block, inner, () => scope, name);
        continue;
      }
      visit(content, inner, () => iteratorScope(tracer, block, scope), name);
      // The number of blocks depends on the collection as a whole.
      const location = locationIn(scope.file, block.header);
      if (rest.length === 0) tracer.trace(collection, [], scope, { hops: [{ name, location }], transformed: true });
    }
  };
  visit(
    declaration.block,
    path,
    (item) => ({ instance, file: instance.module.fileOf(declaration, item), owner: { declaration, key } }),
    label,
  );
  return first;
}

const sameInstance = (a: Step, b: Step): boolean =>
  a.name === b.name && (a.key === undefined || b.key === undefined || a.key === b.key);

/** Whether a value from this origin could carry a change to that attribute of that instance. */
export const carries = (origin: Origin, address: Address, path: AttributePath): boolean =>
  origin.address.type === address.type &&
  origin.address.mode === address.mode &&
  origin.address.modules.length === address.modules.length &&
  sameInstance(origin.address, address) &&
  origin.address.modules.every((step, index) => sameInstance(step, address.modules[index]!)) &&
  pathsOverlap(origin.path, path);

export const originName = ({ address, path }: Origin): string =>
  formatAddress(address) + (path[0] ? `.${path[0]}` : '');

/** Everything that resources, providers and the root's outputs take from resources, by the address of the block they take it from. */
export function usesIn(configuration: Configuration): { uses: Map<string, Origin[]>; incomplete: boolean } {
  const uses = new Map<string, Origin[]>();
  let incomplete = false;
  const keep = (tracer: Tracer): void => {
    incomplete ||= tracer.exhausted;
    for (const origin of tracer.origins) append(uses, blockAddress(origin.address), origin);
  };
  for (const instance of configuration.instances()) {
    const tracer = new Tracer(configuration);
    for (const declaration of instance.module.resources.values()) traceArguments(tracer, { instance, declaration }, []);
    // A module that we cannot open may use any of its inputs, and a root's outputs are used elsewhere.
    const closed = [...instance.module.calls.values()].filter(({ name }) => !configuration.child(instance, { name }));
    const outputs = instance.caller ? [] : instance.module.outputs.values();
    const providers = instance.module.files.flatMap((file) =>
      file.blocks
        .filter(({ type }) => type === 'provider')
        .map((block) => ({ address: `provider.${block.labels[0]?.name}`, name: '', file, block })),
    );
    for (const declaration of [...closed, ...outputs, ...providers])
      traceArguments(tracer, { instance, declaration }, []);
    keep(tracer);
  }
  return { uses, incomplete };
}
