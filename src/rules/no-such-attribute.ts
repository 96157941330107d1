import { constantString } from '../hcl/tree.ts';
import { kindOf, textOf, type Value } from '../module/value.ts';
import { faultRule } from './fault-rule.ts';
import { nounFor } from './nouns.ts';
import { nearName } from './values/near-name.ts';

function namesIn(value: Value): string[] {
  if ('entries' in value) return [...value.entries.keys()];
  return value.kind === 'unknown' && value.type.kind === 'object' ? [...value.type.attributes.keys()] : [];
}

export const noSuchAttribute = faultRule(
  'no-such-attribute',
  'A value is asked for an attribute or key that it does not have.',
  (fault, quote, { file }) => {
    if (fault.kind === 'null-access')
      return {
        message: `${quote(fault.node.target)} is null, so reading from it will fail. Test for null first, or use try().`,
      };
    if (fault.kind === 'not-held' && fault.node.name === 'lookup') {
      const [map, at] = fault.node.args;
      return {
        at,
        message: `${quote(map!)} has no key ${quote(at ?? map!)}, so lookup() will fail. Correct the key, or give a default as the third argument.`,
      };
    }
    if (fault.kind !== 'no-member' && (fault.kind !== 'wrong-key' || fault.node.kind !== 'attribute')) return undefined;
    const { node, target, key } = fault;
    const kind = kindOf(target);
    const inSplat = node.target.kind === 'item';
    const owner = inSplat ? 'The element' : quote(node.target);
    const at = node.kind === 'attribute' ? node.nameSpan : node.key;
    const isLiteral = node.kind === 'attribute' || constantString(node.key) !== undefined;
    // A computed key may come from a secret.
    const name = isLiteral ? `"${textOf(key)}"` : `for ${quote(at)}`;
    if (fault.kind === 'wrong-key') {
      const remedy = /list|tuple|set/.test(kind)
        ? ` Pick an element first, or use [*].${textOf(key)} for all of them.`
        : kind === 'map'
          ? ' Pick an instance by its key first.'
          : '';
      return {
        at,
        message: `${owner} is ${nounFor(target)}, so it has no attribute ${name}, and reading it will fail.${remedy}`,
      };
    }
    const names = namesIn(target);
    const near = isLiteral ? nearName(textOf(key)!, names) : undefined;
    const has = names.length
      ? `It has ${names.slice(0, 8).join(', ')}${names.length > 8 ? ` and ${names.length - 8} more` : ''}.`
      : 'It is empty.';
    const isMapSplat = inSplat && fault.splatsMap;
    const remedy = isMapSplat
      ? 'A splat takes a map as one element; apply it to values() of the map.'
      : near
        ? `Did you mean "${near}"?`
        : has;
    const text = node.kind === 'attribute' ? near : `"${near}"`;
    return {
      at,
      message: `${isMapSplat ? 'The map' : owner} has no ${kind === 'map' ? 'key' : 'attribute'} ${name}, so reading it will fail. ${remedy}`,
      fixes:
        near && !isMapSplat && /^[a-z_][\w-]*$/i.test(near)
          ? [{ title: `Change to ${near}`, edits: [{ file, start: at.start, end: at.end, text: text! }] }]
          : undefined,
    };
  },
);
