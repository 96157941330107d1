import type { Expression, Template } from '../../hcl/syntax.ts';
import { walk } from '../../hcl/tree.ts';
import { memoize } from '../../module/memoize.ts';
import { mayOpenJson } from './intent.ts';

/** Functions that take a whole document, so that it can be judged there. */
export const TAKES_DOCUMENT = /^(?:jsondecode|jsonencode|yamlencode|base64encode|base64gzip|textencodebase64)$/;

/** What an expression's syntax alone tells of the JSON in it. */
export interface Summary {
  /** Its value may hold JSON text that it makes itself. */
  gives: boolean;
  /** It passes such text to a function that takes a document. */
  takes: boolean;
  locals: { name: string; taken: boolean }[];
  /** It may give JSON text that comes from elsewhere, such as a variable. */
  mayBeText: boolean;
}

function mayBeJson(parts: Template['parts'], form: Template['form']): boolean {
  const first = parts.find((part) => part.kind !== 'text' || part.text.trim());
  if (first?.kind === 'if') return mayBeJson(first.then, form);
  if (first?.kind !== 'text') return false;
  const afterComments = (): boolean =>
    parts.slice(0, 30).some((part) => part.kind === 'text' && mayOpenJson(part.text));
  return mayOpenJson(first.text) || (form === 'heredoc' && /^\s*(?:\/[/*]|# )/.test(first.text) && afterComments());
}

export const summarize = memoize((expression: Expression): Summary => {
  const summary: Summary = { gives: false, takes: false, locals: [], mayBeText: false };
  const scan = (root: Expression, taken: boolean): void =>
    walk(root, (node) => {
      let isSource = false;
      if (node.kind === 'call') {
        if (node.name === 'yamldecode') return false;
        if (!taken && TAKES_DOCUMENT.test(node.name)) {
          for (const argument of node.args) scan(argument, true);
          // Encoding what may be text already is a fault only where the result is parsed.
          const kind = node.name === 'jsonencode' ? node.args[0]?.kind : undefined;
          summary.mayBeText ||= kind === 'attribute' || kind === 'call' || kind === 'template';
          return false;
        }
        isSource = node.name === 'file' || node.name === 'templatefile';
      } else if (node.kind === 'template') isSource = mayBeJson(node.parts, node.form);
      else if (node.kind === 'attribute' && node.target.kind === 'variable') {
        const prefix = node.target.name;
        if (prefix === 'local') summary.locals.push({ name: node.name, taken });
        summary.mayBeText ||= !taken && (prefix === 'var' || prefix === 'module' || node.name === 'value');
        isSource = prefix === 'data' && node.name === 'template_file';
      }
      if (isSource) summary[taken ? 'takes' : 'gives'] = true;
      return true;
    });
  scan(expression, false);
  return summary;
});
