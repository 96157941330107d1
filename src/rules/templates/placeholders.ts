import type { ParseError } from '../../hcl/syntax.ts';
import type { Location } from '../../module/files.ts';
import type { Fix } from '../finding.ts';

/** `${aws:username}`, `${HOME:-/root}`, `${#list[@]}`, `${*}`, `%{GREEDYDATA:rest}`: never half-typed HCL. */
const FOREIGN =
  /^\$\{(?:[\w.-]+(?::|\/[^\s]*\/|[#%^,]|\[[@*]\])|[#!@*?$=]|\/)|^%\{(?!~?\s*(?:if|for|else|end|elif))[^\s}~]/;

export const isForeign = (text: string, { sequence }: ParseError): boolean =>
  !!sequence && text[sequence.end - 1] === '}' && FOREIGN.test(text.slice(sequence.start, sequence.end));

/** Whether a name that the caller does not pass is, by its look or by the template's, meant for another language. */
export function isForeignName(name: string, template: string): boolean {
  if (/^(?:__|[A-Z][A-Z\d_]*$)/.test(name)) return true;
  const isGrafanaVariable = template.includes('"templating"') && new RegExp(`"name"\\s*:\\s*"${name}"`).test(template);
  return (
    isGrafanaVariable || new RegExp(`^\\s*(?:export |local )?${name}=|\\bfor ${name} in .*\\bdo\\b`, 'm').test(template)
  );
}

/** `written` is the sequence as it stands at `location`. */
export function escapeFix({ file, start }: Location, written: string): Fix {
  return { title: `Escape it as ${written[0]}${written[0]}{`, edits: [{ file, start, end: start, text: written[0]! }] };
}
