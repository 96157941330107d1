import path from 'node:path';
import type { DebugProtocol } from '@vscode/debugprotocol';
import { isOwnFile } from '../../provider/go/own-modules.ts';
import { placeOfBlock, type BlockInstance } from '../blocks/instances.ts';
import { isDoubtful } from '../blocks/matching.ts';
import { withKey } from '../blocks/names.ts';
import type { Call } from '../calls/call.ts';
import type { Debuggee } from '../delve/debuggee.ts';

type Frame = DebugProtocol.StackFrame;

const isOwn = ({ target }: Debuggee, { source }: Frame): boolean => isOwnFile(target.modules, source?.path ?? '');

/** A panic is reported from inside the runtime: this puts the provider's own line in focus. */
export function focusOnOwnCode(frames: Frame[], process: Debuggee): Frame[] {
  const outsideRuntime = frames.findIndex(({ name }) => !/^(?:runtime\.|internal\/runtime\/|panic$)/.test(name));
  const rest = frames.slice(Math.max(outsideRuntime, 0));
  const own = rest.findIndex((frame) => isOwn(process, frame));
  return rest.map((frame, index) =>
    index < own
      ? {
          ...frame,
          presentationHint: 'subtle',
          source: frame.source && { ...frame.source, presentationHint: 'deemphasize' },
        }
      : frame,
  );
}

const mostBlockFrames = 3;

/** One frame for each block that a call may be about. */
export function blockFrames(instances: BlockInstance[], call: Call): Omit<Frame, 'id'>[] {
  const keys = [...new Set(instances.map(({ blockKey }) => blockKey))].slice(0, mostBlockFrames);
  return keys.map((key) => {
    const [first, ...others] = instances.filter(({ blockKey }) => blockKey === key) as [BlockInstance];
    const address = others.length ? withKey(first.address, '[*]') : first.address;
    const { file, range } = placeOfBlock(first);
    const name = `${address} (${call.operation}${keys.length > 1 || isDoubtful(call) ? ', perhaps' : ''})`;
    return {
      name,
      source: { name: path.basename(file), path: file },
      line: range.start.line + 1,
      column: range.start.character + 1,
    };
  });
}

/** Where the block's frame goes: under the provider's own frames, since it is what they were called for. */
export function blockFrameIndex(frames: Frame[], process: Debuggee): number {
  return frames.findLastIndex((frame) => isOwn(process, frame)) + 1 || 1;
}
