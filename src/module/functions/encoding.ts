import { elementsOf } from '../evaluation/elements.ts';
import type { Scope } from '../evaluation/scope.ts';
import { isKnown, resultOf } from '../evaluation/unknowns.ts';
import { STRING } from '../types.ts';
import { textOf, type Value } from '../value.ts';
import { alike, type Builtins } from './function.ts';

/** Go's encoder also escapes what is special in HTML. */
const quote = (text: string): string =>
  JSON.stringify(text).replace(
    /[<>&\u2028\u2029]/g,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

function toJson(value: Value): string {
  if ('items' in value) return `[${value.items.map(toJson).join()}]`;
  if ('entries' in value)
    return `{${elementsOf(value)
      .map((entry) => `${toJson(entry.key)}:${toJson(entry.value)}`)
      .join()}}`;
  return value.kind === 'string' ? quote(textOf(value)!) : (textOf(value) ?? 'null');
}

export function encodeJson(scope: Scope, value: Value): Value {
  const text = isKnown(value) ? toJson(value) : undefined;
  if (text !== undefined && scope.evaluator.spend(text.length / 16))
    return { kind: 'string', pieces: [{ text, encodes: value }] };
  const hole = resultOf(scope, STRING, [value], 'jsonencode');
  hole.holds = 'json';
  return { kind: 'string', pieces: [{ text: '', hole, encodes: value }] };
}

export const encodingFunctions = (): Builtins => ({
  jsonencode: { type: STRING, run: ([value], scope) => encodeJson(scope, value!) },
  yamlencode: { type: STRING, holds: 'lines' },
  ...alike('base64decode urlencode textdecodebase64', { type: STRING }),
  ...alike('base64encode base64gzip base64sha256 base64sha512 md5 sha1 sha256 sha512 uuid uuidv5', {
    type: STRING,
    holds: 'plain',
  }),
  ...alike('filebase64 filebase64sha256 filemd5 filesha1 filesha256', { type: STRING, holds: 'plain' }),
  ...alike('timestamp plantimestamp timeadd cidrhost cidrnetmask cidrsubnet', { type: STRING, holds: 'plain' }),
});
