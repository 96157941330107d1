import { setFlagsFromString } from 'node:v8';

/** Suits V8 to a process that does nothing but analysis. */
export function tuneEngine(lifetime: 'one run' | 'long'): void {
  // The evaluator is deeply recursive, and V8 would spend a third of the CPU time inlining it into itself.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=60');
  if (lifetime === 'one run') return;
  // The first keystrokes would run in the interpreter.
  setFlagsFromString('--always-sparkplug');
  setFlagsFromString('--no-lazy-feedback-allocation');
  // Each keystroke leaves a syntax tree behind, and V8 would let the heap grow fourfold before it collects them.
  setFlagsFromString('--heap-growing-percent=30');
}
