import type { DebugProtocol } from '@vscode/debugprotocol';
import { isWhollyKnown, unknownPlaceholder } from '../../provider/values/data.ts';
import { masked, oneLine } from '../../provider/values/format.ts';
import { instancesFor } from '../blocks/matching.ts';
import { referencesIn } from '../blocks/pattern.ts';
import type { Call } from '../calls/call.ts';
import type { DelveConnection } from '../delve/connection.ts';
import { goStringBytes, goTypeOf, GoValueReader, isTerraformValue } from './go-values.ts';
import { dataNode, type Node } from './nodes.ts';

/** Where a variable was found. */
export interface Surroundings {
  delve: DelveConnection;
  frameId: number;
  call?: Call;
  secrets: string[];
}

/** Delve loads this much of a string for one request. */
const sliceBytes = 4096;
const mostStringBytes = 4 * 2 ** 20;
const cutString = /\.\.\.\+(\d+) more"$/;

export async function wholeString({ delve, frameId }: Surroundings, expression: string): Promise<string> {
  const evaluate = async (text: string): Promise<string> =>
    (await delve.request('evaluate', { expression: text, frameId, context: 'clipboard' })).result;
  const length = parseInt(await evaluate(`len(${expression})`));
  const end = Math.min(length, mostStringBytes);
  const starts = Array.from({ length: Math.ceil(end / sliceBytes) }, (_, index) => index * sliceBytes);
  const slices = await Promise.all(
    starts.map((start) => evaluate(`(${expression})[${start}:${Math.min(start + sliceBytes, end)}]`)),
  );
  return Buffer.concat(slices.map(goStringBytes)).toString() + (length > end ? `… (${length - end} more bytes)` : '');
}

/** The expression for a string that Delve cut short. */
export const cutStringIn = (node: Node): string | undefined =>
  goTypeOf(node) === 'string' && cutString.test(node.value) ? node.evaluateName : undefined;

/** A short secret is masked only as a whole string. A long one is also found inside other text, or where Delve cut it. */
function mask(text: string, secrets: string[]): string {
  const start = 6;
  for (const secret of secrets) {
    const printed = JSON.stringify(secret).slice(1, -1);
    text = text.replaceAll(`"${printed}"`, masked);
    if (printed.length < start) continue;
    text = text.replaceAll(printed, masked);
    for (let at = text.indexOf(printed.slice(0, start)); at >= 0; at = text.indexOf(printed.slice(0, start), at + 1)) {
      let length = start;
      while (length < printed.length && text[at + length] === printed[length]) length++;
      if (/^(?:\.\.\.|…)/.test(text.slice(at + length))) text = text.slice(0, at) + masked + text.slice(at + length);
    }
  }
  return text;
}

function unknownBecause(call: Call | undefined): string {
  const unknownNow = call?.value('config');
  const isUnknown = (name: string): boolean =>
    unknownNow?.kind === 'object' && !isWhollyKnown(unknownNow.entries.get(name) ?? { kind: 'null' });
  const patterns = (call ? instancesFor(call) : []).flatMap((instance) =>
    [...instance.arguments].filter(([name]) => isUnknown(name)),
  );
  const references = [...new Set(patterns.flatMap(([, pattern]) => referencesIn(pattern)))];
  return references.length ? `: ${references.slice(0, 3).join(', ')} is known only after apply` : '';
}

/** Makes one of Delve's variables readable. */
export async function readable(variable: DebugProtocol.Variable, around: Surroundings): Promise<Node> {
  let node: Node = variable;
  const cut = cutStringIn(variable);
  if (isTerraformValue(variable)) {
    const data = await new GoValueReader(around.delve).read(variable).catch(() => undefined);
    if (data) node = { ...variable, value: `${oneLine(data)} <${variable.type?.replace(/.*\//, '')}>` };
  } else if (cut) {
    const whole = async (): Promise<Node> => {
      const text = await wholeString(around, cut);
      return dataNode('whole text', {
        kind: 'string',
        text,
        sensitive: mask(JSON.stringify(text), around.secrets).includes(masked),
      });
    };
    node = { ...variable, children: async () => [await whole()] };
  } else if (new RegExp(`^(?:interface {}\\(string\\) )?"${unknownPlaceholder}"$`).test(variable.value)) {
    node = { ...variable, value: `${variable.value} (unknown value${unknownBecause(around.call)})` };
  }
  const hidden = mask(node.value, around.secrets);
  if (hidden === node.value) return node;
  const shown = node;
  // A collection's other members stay in view; its secret is masked again one level down.
  const isScalar = hidden.replace(/^interface {}\(string\) /, '').startsWith(masked) || !variable.variablesReference;
  return { ...shown, value: hidden, children: isScalar ? () => [{ ...shown, name: 'value' }] : shown.children };
}
