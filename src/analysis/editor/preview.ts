import type { Span, Template, TemplatePart } from '../../hcl/syntax.ts';
import { contains } from '../../hcl/tree.ts';
import { evaluate } from '../../module/evaluation/evaluate.ts';
import { roundsOf } from '../../module/evaluation/loops.ts';
import { truthOf } from '../../module/evaluation/operators.ts';
import { piecesOf } from '../../module/evaluation/pieces.ts';
import { locate, type Scope } from '../../module/evaluation/scope.ts';
import type { Location } from '../../module/files.ts';
import { instancesOf } from '../../module/instances.ts';
import { scopeInside } from '../../module/scope-at.ts';
import { asConfig, asTemplate } from '../../module/workspace.ts';
import { contextsAt, isTemplate, moduleOf, usesIn, type Cursor } from './context.ts';

export interface Preview {
  text: string;
  /** The editor's id for the language of the text. */
  language: string;
}

const languages: Record<string, string> = {
  json: 'json',
  yaml: 'yaml',
  yml: 'yaml',
  sh: 'shellscript',
  xml: 'xml',
  ps1: 'powershell',
};

/** The template at a cursor, with defaults and tfvars filled in and `‹stand-ins›` for the rest. */
export function previewAt(cursor: Cursor): Preview | undefined {
  const subject = isTemplate(cursor.source) ? wholeFile(cursor) : inConfiguration(cursor);
  if (!subject) return undefined;
  const { template, scope } = subject;
  const text = render(template.parts, scope) + (scope.evaluator.spend(0) ? '' : '‹the rest is too long to render›');
  const extension = /\.(\w+)(?:\.(?:tftpl|tpl|tmpl|template))?$/.exec(scope.file)?.[1] ?? '';
  // JSON's checker would mark each stand-in, so JSON gets the template's colours.
  const language = languages[extension] ?? (/^\s*[{[]/.test(text) ? 'json' : 'plaintext');
  return { text, language: language === 'json' ? 'terradelve-template' : language };
}

interface Subject {
  template: Template;
  scope: Scope;
}

function wholeFile(cursor: Cursor): Subject | undefined {
  const [context] = contextsAt(cursor, 'values');
  return context && { template: asTemplate(cursor.source).expression, scope: context.outerScope };
}

/** The template that the argument under the cursor renders or holds, for the first instance of its block. */
function inConfiguration(cursor: Cursor): Subject | undefined {
  const { blocks, attribute, nodes, outerScope } = contextsAt(cursor, 'values')[0]!;
  if (!attribute) return undefined;
  const rendered = usesIn(moduleOf(cursor), 'values').flatMap(({ use, scope }) =>
    use.render?.parsed && use.subject.file === cursor.source.path && contains(attribute, use.subject.start)
      ? { call: use.call, template: use.render.parsed.expression, scope }
      : [],
  );
  const call = rendered.find(({ call }) => contains(call, cursor.offset));
  const depth = nodes.findIndex(({ kind }) => kind === 'template');
  if (call || (depth < 0 && rendered[0])) return call ?? rendered[0];

  const isStatic = blocks[0] && blocks.every(({ type }) => type !== 'dynamic');
  const instances = isStatic
    ? instancesOf(outerScope.evaluator, { block: blocks[0]!, file: asConfig(cursor.source) })
    : [];
  const scope = scopeInside(instances?.[0]?.scope ?? outerScope, nodes.slice(0, depth + 1));
  const template = nodes[depth] ?? attribute.value;
  return template.kind === 'template' ? { template, scope } : undefined;
}

function render(parts: TemplatePart[], scope: Scope): string {
  const codeAt = ({ file, start, end }: Location): string => {
    const source = scope.evaluator.module.workspace.read(file);
    const code = 'text' in source ? source.text.slice(start, end) : '';
    return code.replace(/^[$%]\{~?\s*|\s*~?\}$/g, '').replace(/\s+/g, ' ');
  };
  const standIn = (span: Span): string => `‹${codeAt(locate(scope, span))}›`;
  const rendered = parts.map((part) => {
    if (!scope.evaluator.spend(part.kind === 'text' ? part.text.length / 16 : 1)) return '';
    if (part.kind === 'text') return part.text;
    if (part.kind === 'interpolation') {
      const pieces = piecesOf(evaluate(part.value, scope));
      const shown = pieces?.map(({ hole, text, via }) => {
        const innermost = via?.at(-1);
        return hole ? (innermost ? `‹${codeAt(innermost)}›` : standIn(part)) : text;
      });
      return shown?.join('') ?? standIn(part);
    }
    if (part.kind === 'loop') {
      const { scopes, exact } = roundsOf(scope, part);
      const rounds = scopes.map((round) => render(part.body, round)).join('');
      return exact ? rounds : `${standIn(part.header)}${rounds}‹endfor›`;
    }
    const truth = truthOf(scope, evaluate(part.condition, scope));
    if (truth !== undefined) return render(truth ? part.then : part.otherwise, scope);
    const otherwise = part.otherwise.length ? `‹else›${render(part.otherwise, scope)}` : '';
    return `${standIn(part.header)}${render(part.then, scope)}${otherwise}‹endif›`;
  });
  return rendered.join('');
}
