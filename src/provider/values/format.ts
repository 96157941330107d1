import { childrenOf, type Data } from './data.ts';

export const masked = '(sensitive value)';

const keyOf = (name: string): string => (/^[a-z_][\w-]*$/i.test(name) ? name : JSON.stringify(name));

function scalar(data: Data): string | undefined {
  if (data.sensitive) return masked;
  if (data.kind === 'null') return 'null';
  if (data.kind === 'unknown') return '(known after apply)';
  if (data.kind === 'string') return JSON.stringify(data.text);
  if ('text' in data) return data.text;
  return childrenOf(data).length ? undefined : data.kind === 'object' ? '{}' : '[]';
}

/** One line of HCL. A scalar is whole; a collection is cut at about `room` characters. */
export function oneLine(data: Data, room = 120): string {
  const whole = scalar(data);
  if (whole !== undefined) return whole;
  const parts: string[] = [];
  for (const [name, child] of childrenOf(data)) {
    const text = room > 0 ? (data.kind === 'object' ? `${keyOf(name)} = ` : '') + oneLine(child, room) : '';
    parts.push(text.length > room || !text ? `${text.slice(0, Math.max(room, 0))}…` : text);
    if (text.length > room || !text) break;
    room -= text.length + 2;
  }
  return data.kind === 'object' ? `{ ${parts.join(', ')} }` : `[${parts.join(', ')}]`;
}

/** Indented HCL with sorted keys, so that two values can be compared line by line. */
export function inLines(data: Data, indent = ''): string {
  const whole = scalar(data);
  if (whole !== undefined) return whole;
  const inner = `${indent}  `;
  const lines = childrenOf(data).map(([name, child]) =>
    data.kind === 'object' ? `${inner}${keyOf(name)} = ${inLines(child, inner)}` : `${inner}${inLines(child, inner)},`,
  );
  const [open, close] = data.kind === 'object' ? '{}' : '[]';
  return [open, ...(data.kind === 'list' ? lines : lines.sort()), indent + close].join('\n');
}
