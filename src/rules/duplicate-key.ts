import { faultRule } from './fault-rule.ts';

export const duplicateKey = faultRule(
  'duplicate-key',
  'A for expression gives two elements one key.',
  (fault, quote) =>
    fault.kind === 'duplicate-key'
      ? {
          // The key itself may come from a secret.
          message: `${quote(fault.node)} is the same for two elements of ${quote(fault.loop.collection)}, so the for expression will fail. Build the key from what sets the elements apart, or group them with ... after the value.`,
        }
      : undefined,
);
