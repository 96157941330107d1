import { parseTemplate } from '../../hcl/parse.ts';
import type { Expression } from '../../hcl/syntax.ts';
import { freeVariables } from '../../hcl/variables.ts';
import { evaluate } from '../evaluation/evaluate.ts';
import type { FileUse } from '../evaluation/observer.ts';
import { flatText } from '../evaluation/pieces.ts';
import { within, type Scope } from '../evaluation/scope.ts';
import { resultOf } from '../evaluation/unknowns.ts';
import type { Source } from '../files.ts';
import { memoize } from '../memoize.ts';
import { STRING } from '../types.ts';
import type { Piece, Value } from '../value.ts';
import { asTemplate } from '../workspace.ts';

export const namesUsedBy = memoize(freeVariables);

/** The names that a call passes to its template, when all of them are known. */
export function namesPassed(variables: Value): Set<string> | undefined {
  if ('entries' in variables) return variables.unknownKeys ? undefined : new Set(variables.entries.keys());
  return variables.kind === 'unknown' && variables.type.kind === 'object'
    ? new Set(variables.type.attributes.keys())
    : undefined;
}

function render(scope: Scope, use: FileUse, file: string, pieces?: Piece[]): Value | undefined {
  const { evaluator, uncertain, guard } = scope;
  const { parsed, variables } = use.render!;
  const inner = within(evaluator.scope(file), { template: use, pieces, uncertain, guard });
  evaluator.observer?.file?.(use, inner);
  // Terraform refuses a template that renders itself without end.
  if (!parsed || (use.path && scope.template?.path === use.path)) return undefined;
  if (guard && !uncertain) {
    const passed = namesPassed(variables);
    guard.failed ||=
      parsed.errors.some(({ tooDeep }) => !tooDeep) ||
      (!!passed && namesUsedBy(parsed.expression).some(({ name }) => !passed.has(name)));
  }
  const value = evaluate(parsed.expression, inner);
  // With a broken directive, the text is not what was meant.
  const text = !parsed.errors.length ? '' : pieces ? flatText(pieces) : (use.source as Source).text;
  return parsed.errors.every(({ sequence }) => sequence && text[sequence.start] === '$') ? value : undefined;
}

export function renderFile(scope: Scope, use: FileUse, origin: Expression | undefined): Value | undefined {
  const parsed = use.source && 'text' in use.source ? asTemplate(use.source) : undefined;
  const { variables, variablesNode } = use.render!;
  const value = render(scope, { ...use, render: { variables, variablesNode, parsed } }, use.path!);
  const isText = value?.kind === 'string' && value.origin === parsed?.expression;
  return isText ? { kind: 'string', pieces: value.pieces, origin, file: use.path } : value;
}

/** Renders a template that is held in a string, as `templatestring()` and the `template_file` data source do. */
export function renderString(scope: Scope, text: Value, use: FileUse): Value {
  const { observer, module } = scope.evaluator;
  let value: Value | undefined;
  if (text.kind === 'string') {
    observer?.inserted?.(text);
    const source = text.file === undefined ? undefined : module.workspace.read(text.file);
    if (source && 'text' in source && text.pieces.at(-1)?.text === source.text) {
      value = renderFile(scope, { ...use, path: source.path, source, found: 'exact' }, text.origin);
    } else {
      const parsed = parseTemplate(flatText(text.pieces));
      value = render(scope, { ...use, render: { ...use.render!, parsed } }, scope.file, text.pieces);
      if (value?.kind === 'string') value = { ...value, origin: text.origin, file: text.file };
    }
  }
  return value ?? resultOf(scope, STRING, [text, use.render!.variables]);
}
