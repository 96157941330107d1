import path from 'node:path';
import { parseFile } from '../../hcl/parse.ts';
import type { Span } from '../../hcl/syntax.ts';
import type { Reading } from '../../invocations/terraform/command.ts';
import * as t from '../../invocations/text.ts';
import { resolve, type Invocation } from '../../invocations/trace.ts';
import type { Arrival } from './arrival.ts';
import { arrivalsIn, unreadableLine } from './from-variable-file.ts';

/** The values in a variable file that a command loads, which the script may have written itself. */
export function commandFileArrivals(
  { workspace, module }: Pick<Arrival, 'workspace' | 'module'>,
  invocation: Invocation,
  command: Reading,
  name: string,
): Arrival[] {
  const target = name.includes(t.HOLE) ? undefined : resolve(command.cwd, name);
  const written = target ? invocation.written.get(target) : undefined;
  if (!written) {
    const located = target && invocation.locate(target);
    const file = located && workspace.config(located);
    // A file above the module is likely to serve others too.
    const isShared = !!file && !!module?.folder.startsWith(path.dirname(file.path) + path.sep);
    return file ? arrivalsIn(file, workspace, module).map((arrival) => ({ ...arrival, isShared })) : [];
  }
  // The script writes the file. Where it holds unknown text outside a string, a null stands in.
  const text = t.replace(written, /"(?:\\.|[^"\\\n])*"|(\uFFFC)/g, ([, isBare], matched) =>
    isBare ? t.respell(matched, 'null') : matched,
  );
  const source = t.flat(text);
  const file = { path: target!, text: source, ...parseFile(source, name.endsWith('.json') ? '.tfvars.json' : '') };
  const place = ({ start, end }: Span): Arrival['location'] =>
    t.extent(t.innermost(t.slice(text, start, end).filter((piece) => piece.text)).text, written[0]!);
  const hasHoles = source !== t.flat(written);
  const broken = hasHoles ? [] : unreadableLine(file, workspace);
  const arrivals = file.errors.length ? broken : arrivalsIn(file, workspace, module);
  return arrivals.flatMap((arrival) => {
    const { start, end } = arrival.location;
    const isOpen = hasHoles && /null[\w.-]|[\w.-]null/.test(source.slice(start, end));
    return isOpen
      ? []
      : {
          ...arrival,
          location: place(arrival.location),
          nameAt: place(arrival.nameAt),
          parsed: arrival.parsed && { ...arrival.parsed, file: undefined },
        };
  });
}
