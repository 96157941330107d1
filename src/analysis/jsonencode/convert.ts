import type { Template } from '../../hcl/syntax.ts';
import type { Source } from '../../module/files.ts';
import type { Edit } from '../../rules/finding.ts';
import { Printer, type Facts } from './printer.ts';
import { parseValue } from './structure.ts';
import { NotConvertible, tokenize } from './tokens.ts';

/** The edit that turns JSON text into a call of `jsonencode()` with the same value. Throws `NotConvertible`. */
export function toJsonencode({ path, text }: Source, template: Template, facts: Facts): Edit {
  const json = parseValue(tokenize(template.parts));
  if (!['object', 'array', 'choice'].includes(json.kind)) throw new NotConvertible('It is not a JSON object or array.');
  const call = `jsonencode(${new Printer(text, facts).value(json)})`;
  const { start, end, form } = template;
  const indent = /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', start) + 1, start))![0];
  const code = form === 'file' ? `\${${call}}\n` : call.replaceAll('\n', `\n${indent}`);
  return { file: path, start, end, text: text.includes('\r\n') ? code.replaceAll('\n', '\r\n') : code };
}
