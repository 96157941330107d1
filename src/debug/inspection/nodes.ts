import type { DebugProtocol } from '@vscode/debugprotocol';
import { childrenOf, dataOf, type Data } from '../../provider/values/data.ts';
import { masked, oneLine } from '../../provider/values/format.ts';
import { resourceOf } from '../blocks/names.ts';
import type { Call } from '../calls/call.ts';

/** A row of the Variables view whose children we make ourselves. */
export interface Node extends Partial<DebugProtocol.Variable> {
  name: string;
  value: string;
  children?: () => Node[] | Promise<Node[]>;
}

function jsonIn(text: string): Data | undefined {
  try {
    return /^\s*[[{]/.test(text) ? dataOf(JSON.parse(text)) : undefined;
  } catch {
    return undefined;
  }
}

/** A sensitive value shows only when the user expands it. A string of JSON expands to its parts. */
export function dataNode(name: string, data: Data): Node {
  if (data.sensitive)
    return { name, value: masked, children: () => [dataNode('value', { ...data, sensitive: false })] };
  const parts = childrenOf((data.kind === 'string' && jsonIn(data.text)) || data);
  return {
    name,
    value: oneLine(data),
    children: parts.length ? () => parts.map(([key, part]) => dataNode(key, part)) : undefined,
  };
}

/** The rows of the "Terraform" scope. */
export function callNodes(call: Call): Node[] {
  const names = { config: 'config', prior: 'prior state', planned: 'planned state', result: 'result' } as const;
  const values = (Object.keys(names) as (keyof typeof names)[]).flatMap((key) => {
    const data = call.value(key);
    return data ? dataNode(names[key], data) : [];
  });
  const { id } = call.question;
  return [
    { name: 'operation', value: call.operation },
    { name: 'resource', value: resourceOf(call) },
    ...(id ? [dataNode('id', { kind: 'string', text: id })] : []),
    ...values,
    ...(call.outcome?.problems ?? []).map(({ severity, message }) => ({ name: severity, value: message })),
  ];
}
