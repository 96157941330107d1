import path from 'node:path';
import type { ForDirective } from '../../hcl/syntax.ts';
import { flatText } from '../../module/evaluation/pieces.ts';
import type { Evaluator } from '../../module/evaluator.ts';
import type { Source } from '../../module/files.ts';
import { memoize } from '../../module/memoize.ts';
import type { Finding } from '../finding.ts';
import { sourceText } from '../source-text.ts';
import type { Document, LoopSite } from './documents.ts';
import { doubleEncoding } from './double-encoding.ts';
import { problemsIn } from './grammar.ts';
import { intentOf, type Intent } from './intent.ts';
import { interpolationFinding } from './interpolation-findings.ts';
import type { Problem } from './problem.ts';
import { Rendering } from './rendering.ts';
import { syntaxFinding } from './syntax-findings.ts';
import { unrenderedIn } from './unrendered.ts';

/** By resource type, argument or file name. */
const HOLDS_SECRETS = /secret|password|credential|protected|sensitive|^vault_|\.tfvars/i;

/** Other services may fill in `{{ }}` before they parse, as Systems Manager does. */
const NEVER_EXPANDED = /^aws_\w+ (?:container_definitions|container_properties|(?:assume_role_)?policy)$/;

/** A file that is used as it is has one rendering, however often it is asked for. */
const problemsInFile = memoize(({ path: file, text }: Source) => {
  const at = { file, start: 0, end: text.length };
  return problemsIn(new Rendering([{ text, at }], at));
});

/** The findings for one finished string. Nothing, if it is not meant as JSON and has no other fault. */
export function judge(
  document: Document,
  evaluator: Evaluator,
  loops: Map<ForDirective, LoopSite>,
): Finding[] | undefined {
  const { value, destination, location } = document;
  const { module, world } = evaluator;
  const { workspace } = module;
  const [first] = value.pieces;
  if (first?.encodes && value.pieces.length === 1) return doubleEncoding(document, first.encodes, workspace);
  const read =
    value.origin?.kind === 'call' && value.origin.name === 'file' && value.file
      ? workspace.read(value.file)
      : undefined;
  const raw = read && 'text' in read && value.pieces.at(-1)?.text === read.text ? read : undefined;
  const opener = value.origin?.kind === 'template' && value.origin.form === 'heredoc' && first?.at;
  const marker = opener
    ? /^<<-?(\S+)/.exec(
        sourceText(workspace, { file: opener.file, start: value.origin!.start, end: opener.start }),
      )?.[1]
    : undefined;
  const text = flatText(value.pieces);
  // A decode that may fail is a test, unless the text was plainly written as JSON.
  const isTest = document.guarded && !intentOf(text, { trail: [] }, value.file, marker);
  const intent = isTest ? undefined : intentOf(text, destination, value.file, marker);
  const unrendered = raw ? unrenderedIn(raw, document, module, intent) : [];
  if (unrendered.length || !intent) return unrendered.length ? unrendered : undefined;

  const rendering = new Rendering(value.pieces, location, world);
  const problems = raw && !raw.encoding ? problemsInFile(raw) : problemsIn(rendering);
  if (!raw) evaluator.spend(text.length / 20);
  const foreign = problems.find(({ kind }) => kind === 'foreign');
  const mayBeExpanded =
    intent !== 'parsed' ||
    (!destination.call &&
      ((rendering.text[foreign?.start ?? 0] === '{' &&
        !NEVER_EXPANDED.test(`${destination.resourceType} ${destination.name}`)) ||
        /template$/.test(destination.name ?? '')));
  if (foreign && mayBeExpanded) return undefined;
  return problems
    .filter((problem) => matters(problem, intent))
    .map((problem) => {
      const context = { rendering, workspace, loops, decoded: destination.call === 'jsondecode' };
      const finding = 'inserted' in problem ? interpolationFinding(problem, context) : syntaxFinding(problem, context);
      if (
        HOLDS_SECRETS.test(
          `${destination.resourceType} ${destination.trail.join()} ${path.basename(finding.location.file)}`,
        )
      )
        finding.sensitive = true;
      const isElsewhere =
        finding.location.file !== location.file ||
        finding.location.end < location.start ||
        finding.location.start > location.end;
      return isElsewhere
        ? { ...finding, related: [{ location, message: 'Used as JSON here.' }, ...(finding.related ?? [])] }
        : finding;
    });
}

/** Text that nothing is known to parse may be a fragment, a stream of documents, or for a reader that takes a BOM. */
function matters({ kind }: Problem, intent: Intent): boolean {
  return intent === 'parsed' || (kind !== 'extra-value' && kind !== 'no-braces' && kind !== 'byte-order-mark');
}
