import type { Span } from '../../hcl/syntax.ts';
import type { Scope } from '../../module/evaluation/scope.ts';
import type { Fix } from '../finding.ts';
import { sourceText } from '../source-text.ts';

/** Offers `wrap` for a collection that stands where a JSON value does, less the quotes or brackets put around it. */
export function encodingFixes({ evaluator, file }: Scope, { start, end }: Span, wrap: Fix): Fix[] | undefined {
  const { workspace } = evaluator.module;
  const before = /"\s*:\s*(\[?\s*(?:\\?")?)(\$\{~?\s*)$/.exec(
    sourceText(workspace, { file, start: Math.max(start - 100, 0), end: start }),
  );
  const after = /^(\s*~?\})((?:\\?")?(?:\s*\])?)/.exec(sourceText(workspace, { file, start: end, end: end + 100 }));
  if (!before || !after) return undefined;
  const [opening, closing] = [before[1]!, after[2]!];
  if (opening.replace(/\s/g, '').length !== closing.replace(/\s/g, '').length) return undefined;
  const [left, right] = [start - before[2]!.length, end + after[1]!.length];
  const removals = [
    { file, start: left - opening.length, end: left, text: '' },
    { file, start: right, end: right + closing.length, text: '' },
  ];
  return [{ ...wrap, edits: [...wrap.edits, ...(opening ? removals : [])] }];
}
