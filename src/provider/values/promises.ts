import { childrenOf, isWhollyKnown, memberShape, type Data } from './data.ts';
import { oneLine } from './format.ts';
import type { Shape } from './schema.ts';

/** An attribute for which the provider did not do what the protocol promises Terraform. */
export interface Breach {
  attribute: string;
  message: string;
  /** SDKv2 does this to correct code: it fills in a default, or takes null and an empty value for the same. */
  harmless?: boolean;
}

const NULL: Data = { kind: 'null' };

/** Equal for equal values, whatever the order of keys and set elements. */
function identity(data: Data): string {
  if ('text' in data) return data.kind + JSON.stringify(data.text);
  const parts = childrenOf(data).map(
    ([name, child]) => (data.kind === 'object' ? JSON.stringify(name) : '') + identity(child),
  );
  return `${data.kind}(${(data.kind === 'list' ? parts : parts.sort()).join()})`;
}

/** Like `identity`, but blind to the difference between null and Go's zero values. */
function withoutZeros(data: Data): string {
  if (data.kind === 'unknown') return '?';
  if ('text' in data)
    return data.text === { string: '', number: '0', bool: 'false', raw: '' }[data.kind] ? '' : identity(data);
  const parts = childrenOf(data).flatMap(([name, child]) => {
    const inner = withoutZeros(child);
    return data.kind === 'object' ? (inner ? `${JSON.stringify(name)}${inner}` : []) : `(${inner})`;
  });
  return (data.kind === 'list' ? parts : parts.sort()).join();
}

const childOf = (data: Data, name: string): Data =>
  ('entries' in data ? data.entries.get(name) : 'items' in data ? data.items[Number(name.slice(1, -1))] : undefined) ??
  NULL;

/** Whether two collections can be compared member by member. */
const linesUp = (a: Data, b: Data): boolean =>
  a.kind === b.kind && (a.kind === 'object' || (a.kind === 'list' && childrenOf(a).length === childrenOf(b).length));

const namesIn = (...values: Data[]): string[] => [...new Set(values.flatMap(childrenOf).map(([name]) => name))];

const step = (path: string, name: string): string =>
  name.startsWith('[')
    ? path + name
    : /^[\w-]+$/.test(name)
      ? `${path && `${path}.`}${name}`
      : `${path}[${JSON.stringify(name)}]`;

const differs = (attribute: string, was: string, before: Data, now: string, after: Data): Breach => {
  const sensitive = before.sensitive ?? after.sensitive;
  const show = (data: Data): string => oneLine({ kind: 'list', items: [{ ...data, sensitive }] }, 200).slice(1, -1);
  return {
    attribute,
    message: `${was} ${show(before)}, but ${now} ${show(after)}`,
    harmless: withoutZeros(before) === withoutZeros(after),
  };
};

/** A plan must keep each configured value, or else the prior one. It may set only computed attributes by itself. */
export function planBreaches(shape: Shape | undefined, config: Data, prior: Data, planned: Data, path = ''): Breach[] {
  if (!shape || shape.writeOnly || identity(config) === identity(planned)) return [];
  if (config.kind === 'null') {
    return shape.computed ? [] : [{ ...differs(path, 'configured as', config, 'planned as', planned), harmless: true }];
  }
  if (prior.kind !== 'null' && identity(prior) === identity(planned) && path) return [];
  const inner = 'element' in shape ? shape.element : shape;
  if (inner.kind === 'object' && inner.hasSchema && !shape.sensitive && linesUp(config, planned)) {
    return namesIn(config, planned).flatMap((name) => {
      const member = shape.kind === 'list' ? inner : memberShape(shape, name);
      return planBreaches(
        member,
        childOf(config, name),
        childOf(prior, name),
        childOf(planned, name),
        step(path, name),
      );
    });
  }
  // Elements of a set that have computed members cannot be paired, and Terraform does not try to either.
  if (inner.kind === 'object' && inner.hasSchema && (shape.kind === 'set' || shape.sensitive)) return [];
  // Without blocks in the configuration, SDKv2 plans those that it marks as computed.
  const isFilledIn = inner.kind === 'object' && inner.hasSchema && 'items' in config && !config.items.length;
  const breach = differs(path, 'configured as', config, 'planned as', planned);
  return [{ ...breach, harmless: isFilledIn || breach.harmless }];
}

/** An apply must give each value that the plan knew, and leave nothing unknown. */
export function applyBreaches(planned: Data, applied: Data, path = ''): Breach[] {
  if (linesUp(planned, applied) && !planned.sensitive) {
    return namesIn(planned, applied).flatMap((name) =>
      applyBreaches(childOf(planned, name), childOf(applied, name), step(path, name)),
    );
  }
  const cannotBePaired =
    planned.kind === 'unknown' ||
    (planned.kind === applied.kind && !isWhollyKnown(planned) && (planned.kind === 'set' || planned.sensitive));
  const isKept = isWhollyKnown(applied) && (cannotBePaired || identity(planned) === identity(applied));
  return isKept ? [] : [differs(path || 'the whole resource', 'planned as', planned, 'applied as', applied)];
}
