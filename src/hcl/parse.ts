import { fileBody } from './body.ts';
import { expression } from './expression.ts';
import { jsonBody, jsonVariables } from './json-body.ts';
import { jsonDocument } from './json-expression.ts';
import type { BlockStore } from './reuse.ts';
import { Scanner } from './scanner.ts';
import type { Body, Expression, Parsed, Template } from './syntax.ts';
import { bareTemplate } from './template.ts';

export type ParsedFile = Parsed & Body;
export type ParsedExpression<T extends Expression = Expression> = Parsed & { expression: T };

/** Parses native HCL, or Terraform's JSON syntax when the file's name ends in `.json`. It never throws. */
export function parseFile(text: string, name = '', store?: BlockStore): ParsedFile {
  if (name.endsWith('.json')) {
    const { expression, ...rest } = parseJson(text);
    return { ...(name.endsWith('.tfvars.json') ? jsonVariables(expression) : jsonBody(expression)), ...rest };
  }
  const s = new Scanner(text);
  return { ...fileBody(s, store), comments: s.comments, errors: s.errors };
}

/** One expression and nothing else, as `-var` takes it. */
export function parseExpression(text: string): ParsedExpression {
  return parseWith<Expression>(text, { kind: 'invalid', start: 0, end: text.length }, (s) => {
    s.skipsNewlines = true;
    const result = expression(s);
    if (s.peek() !== '') s.fail('Expected the end of the expression.');
    return result;
  });
}

/** A template file, as `templatefile()` reads it. */
export function parseTemplate(text: string): ParsedExpression<Template> {
  const span = { start: 0, end: text.length };
  const parts: Template['parts'] = [{ kind: 'interpolation', ...span, value: { kind: 'invalid', ...span } }];
  return parseWith<Template>(text, { kind: 'template', ...span, form: 'file', parts }, bareTemplate);
}

/** A JSON document as an expression whose strings are literal. */
export function parseJson(text: string): ParsedExpression {
  return parseWith<Expression>(text, { kind: 'invalid', start: 0, end: text.length }, jsonDocument);
}

function parseWith<T extends Expression>(text: string, broken: T, parse: (s: Scanner) => T): ParsedExpression<T> {
  const s = new Scanner(text);
  const result = s.attempt(
    () => parse(s),
    (error) => {
      s.errors.push(error);
      return broken;
    },
  );
  return { expression: result, comments: s.comments, errors: s.errors };
}
