import { elementTypes, kindOf, typeOf } from '../module/value.ts';
import { faultRule } from './fault-rule.ts';
import { wrapIn } from './wrap-fix.ts';

export const forEachType = faultRule(
  'for-each-type',
  'for_each is given something other than a map or a set of strings.',
  (fault, quote, { file }) => {
    if (fault.kind !== 'for-each') return undefined;
    const kind = kindOf(fault.value);
    if (kind === 'null')
      return {
        message: `${quote(fault.node)} is null, so for_each will fail. For no instances, give it an empty map or set.`,
      };
    const isList = kind === 'list' || kind === 'tuple';
    const ofStrings = isList && elementTypes(typeOf(fault.value)).every((type) => type.kind === 'string');
    const what = isList ? 'a list' : kind === 'set' ? 'a set of other values' : `a ${kind}`;
    const remedy = ofStrings
      ? 'Wrap it in toset().'
      : 'Make a map with a for expression that gives each element a unique key.';
    return {
      message: `for_each will fail on ${what}. It takes a map or a set of strings, since each instance needs a key. ${remedy}`,
      fixes: ofStrings ? [wrapIn('toset', file, fault.node)] : undefined,
    };
  },
);
