import { setFlagsFromString } from 'node:v8';

const common = [
  // The evaluator is deeply recursive, and V8 would spend a third of the CPU time inlining it into itself.
  '--max-inlined-bytecode-size-cumulative=60',
  // Optimising all the WebAssembly of HashiCorp's parser costs more time than it saves, and some 40 MB.
  '--no-wasm-tier-up',
  '--no-wasm-dynamic-tiering',
];

/** It would grow to 32 MB, and save only a millisecond or two a keystroke. */
const keepNursery = '--semi-space-growth-factor=1';

const { v8 } = process.versions;
const byLifetime = {
  'one run': [
    // Most of what V8 would optimise is done with before its code is ready. The flag's name depends on the version.
    ...(v8.startsWith('11.3.') ? ['--interrupt-budget=600000'] : []),
    ...(v8.startsWith('12.') ? ['--invocation-count-for-turbofan=20000'] : []),
    // Syntax trees outlive a small nursery, and are copied each time that it fills.
    '--semi-space-growth-factor=16',
  ],
  long: [
    // The first keystrokes would run in the interpreter.
    '--always-sparkplug',
    '--no-lazy-feedback-allocation',
    // Each keystroke leaves a syntax tree behind, and V8 would let the heap grow fourfold before it collects them.
    '--heap-growing-percent=30',
    keepNursery,
  ],
};

/** Suits V8 to a process that does nothing but analysis. */
export function tuneEngine(lifetime: keyof typeof byLifetime): void {
  for (const flag of [...common, ...byLifetime[lifetime]]) setFlagsFromString(flag);
  if (lifetime === 'one run') return;
  // V8 raises the factor to 2 whenever it makes a heap.
  process.on('worker', (worker) => worker.once('online', () => setFlagsFromString(keepNursery)));
}
