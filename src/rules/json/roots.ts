import type { Attribute, Block, Body, Expression, Template } from '../../hcl/syntax.ts';
import { dottedNames, walk } from '../../hcl/tree.ts';
import { holdsValue } from '../../module/instances.ts';
import { memoize } from '../../module/memoize.ts';
import type { Declaration, Module } from '../../module/module.ts';
import { blocksOf } from '../../module/survey.ts';
import { isParsedAt, mayOpenJson } from './intent.ts';

/** An argument or local value that may hold JSON text, or pass some to a function. */
export interface Root {
  attribute: Attribute;
  file: string;
  /** Absent for a local value. */
  declaration?: Declaration;
  /** The blocks between the declaration and the argument. */
  nested: Block[];
}

/** Functions that take a whole document, so that it can be judged there. */
export const TAKES_DOCUMENT = /^(?:jsondecode|jsonencode|yamlencode|base64encode|base64gzip|textencodebase64)$/;

interface Summary {
  /** Its value may hold JSON text that it makes itself. */
  gives: boolean;
  /** It passes such text to a function that takes a document. */
  takes: boolean;
  locals: { name: string; taken: boolean }[];
  readsVariable: boolean;
}

function mayBeJson({ parts, form }: Template): boolean {
  const first = parts.find((part) => part.kind !== 'text' || part.text.trim());
  if (first?.kind === 'if') return mayBeJson({ kind: 'template', start: 0, end: 0, form, parts: first.then });
  return (
    first?.kind === 'text' && (mayOpenJson(first.text) || (form === 'heredoc' && /^\s*(?:\/[/*]|# )/.test(first.text)))
  );
}

const summarize = memoize((attribute: Attribute): Summary => {
  const summary: Summary = { gives: false, takes: false, locals: [], readsVariable: false };
  const scan = (root: Expression, taken: boolean): void =>
    walk(root, (node) => {
      let isSource = false;
      if (node.kind === 'call') {
        if (node.name === 'yamldecode') return false;
        if (!taken && TAKES_DOCUMENT.test(node.name))
          return (node.args.forEach((argument) => scan(argument, true)), false);
        isSource = node.name === 'file' || node.name === 'templatefile' || node.name === 'templatestring';
      } else if (node.kind === 'template') isSource = mayBeJson(node);
      else if (node.kind === 'attribute' && node.target.kind === 'variable') {
        const [prefix, name] = dottedNames(node)!;
        if (prefix === 'local') summary.locals.push({ name: name!, taken });
        summary.readsVariable ||= prefix === 'var' && !taken;
        isSource = prefix === 'data' && name === 'template_file';
      }
      if (isSource) summary[taken ? 'takes' : 'gives'] = true;
      return true;
    });
  scan(attribute.value, false);
  return summary;
});

/** The local values that may hold JSON text. */
function carriersIn(module: Module): Set<string> {
  const carriers = new Set<string>();
  const users = new Map<string, string[]>();
  for (const [name, { attribute }] of module.locals) {
    const { gives, locals } = summarize(attribute);
    if (gives) carriers.add(name);
    for (const used of locals)
      if (!used.taken) (users.get(used.name) ?? users.set(used.name, []).get(used.name)!).push(name);
  }
  for (const name of carriers) for (const user of users.get(name) ?? []) carriers.add(user);
  return carriers;
}

/** Local values come last, since what uses them tells more. */
export const rootsOf = memoize((module: Module): Root[] => {
  const carriers = carriersIn(module);
  const isRoot = (attribute: Attribute): boolean => {
    const { gives, takes, locals } = summarize(attribute);
    return gives || takes || locals.some(({ name }) => carriers.has(name));
  };
  const roots: Root[] = [];
  const visit = (declaration: Declaration, body: Body & Block, nested: Block[]): void => {
    const resourceType = declaration.block.labels.length === 2 ? declaration.block.labels[0]!.name : undefined;
    for (const attribute of body.attributes) {
      const { name } = attribute;
      if (!holdsValue(body, attribute) || name === 'description' || name === 'count') continue;
      const isWanted =
        isRoot(attribute) ||
        (resourceType && summarize(attribute).readsVariable && isParsedAt({ name, resourceType, trail: [name] }));
      if (isWanted)
        roots.push({ attribute, file: module.fileOf(declaration, nested[0] ?? attribute).path, declaration, nested });
    }
    for (const block of body.blocks) visit(declaration, block, [...nested, block]);
  };
  for (const declaration of blocksOf(module)) {
    if (!declaration.address.startsWith('data.template_file.')) visit(declaration, declaration.block, []);
  }
  for (const { attribute, file } of module.locals.values())
    if (isRoot(attribute)) roots.push({ attribute, file: file.path, nested: [] });
  return roots;
});
