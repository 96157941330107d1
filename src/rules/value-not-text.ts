import { kindOf } from '../module/value.ts';
import { faultRule } from './fault-rule.ts';
import { nounFor } from './nouns.ts';
import { wrapIn } from './wrap-fix.ts';
import { encodingFixes } from './json/encoding-fixes.ts';

export const valueNotText = faultRule(
  'value-not-text',
  'A list, a map or null is interpolated into a string.',
  (fault, quote, scope) => {
    if (fault.kind !== 'not-text') return undefined;
    const kind = kindOf(fault.value);
    const written = quote(fault.node);
    if (kind === 'null')
      return {
        message: `${written} is null, so the string cannot be built. Test for null first; in JSON, jsonencode() writes it as null.`,
      };
    return {
      message: `${written} is ${nounFor(fault.value)}, so the string cannot be built. Only strings, numbers and bools can be interpolated. Use jsonencode() for JSON, or join() for plain text.`,
      fixes: encodingFixes(scope, fault.node, wrapIn('jsonencode', scope.file, fault.node)),
    };
  },
);
