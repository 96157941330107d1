import { asExpression, withTemplates } from './json-expression.ts';
import type { Attribute, Block, Body, Expression, Name, ObjectExpression } from './syntax.ts';
import { constantString } from './tree.ts';

// JSON does not tell a block from an object. These are the blocks that Terraform itself defines, with their number
// of labels. A provider's nested blocks are read as objects.
const IN_RESOURCES = { lifecycle: 0, dynamic: 1, provisioner: 1, connection: 0 };
const NESTED_BLOCKS: Record<string, Record<string, number> | undefined> = {
  // prettier-ignore
  '': {
    resource: 2, data: 2, ephemeral: 2, variable: 1, output: 1, module: 1, provider: 1, check: 1,
    locals: 0, terraform: 0, moved: 0, import: 0, removed: 0,
  },
  resource: IN_RESOURCES,
  data: IN_RESOURCES,
  variable: { validation: 0 },
  terraform: { required_providers: 0, backend: 1, cloud: 0 },
  dynamic: { content: 0 },
  content: { dynamic: 1 },
};
const BARE_EXPRESSION =
  /^(?:variable\.type|(?:moved|import|removed)\.(?:from|to)|(?:resource|data)\.provider|dynamic\.iterator|\w+\.depends_on|lifecycle\.\w+)$/;

const nameOf = (key: Expression): Name => ({ name: constantString(key)!, start: key.start + 1, end: key.end - 1 });

/** A `.tfvars.json` file: every member is a literal value. */
export function jsonVariables(document: Expression): Body {
  const items = document.kind === 'object' ? document.items : [];
  return { attributes: items.map(({ key, value }) => attribute(key, value)), blocks: [] };
}

export function jsonBody(node: Expression, type = ''): Body {
  const body: Body = { attributes: [], blocks: [] };
  for (const { key, value } of objectsIn(node).flatMap((object) => object.items)) {
    const name = nameOf(key);
    const labels = NESTED_BLOCKS[type]?.[name.name];
    if (typeof labels === 'number') addBlocks(body.blocks, name, [], labels, value);
    else if (name.name === '//') continue;
    else if (BARE_EXPRESSION.test(`${type}.${name.name}`)) body.attributes.push(attribute(key, asExpression(value)));
    else body.attributes.push(attribute(key, type === 'variable' ? value : withTemplates(value)));
  }
  return body;
}

function attribute(key: Expression, value: Expression): Attribute {
  const nameSpan = nameOf(key);
  return { start: key.start, end: value.end, name: nameSpan.name, nameSpan, value };
}

function objectsIn(node: Expression): ObjectExpression[] {
  return (node.kind === 'tuple' ? node.items : [node]).filter((item) => item.kind === 'object');
}

function addBlocks(blocks: Block[], type: Name, labels: Name[], count: number, node: Expression): void {
  for (const object of objectsIn(node)) {
    if (labels.length < count) {
      for (const { key, value } of object.items) addBlocks(blocks, type, [...labels, nameOf(key)], count, value);
      continue;
    }
    const header = labels.at(-1) ?? type;
    const start = object === node ? header.start - 1 : object.start;
    blocks.push({ start, end: object.end, type: type.name, labels, header, ...jsonBody(object, type.name) });
  }
}
