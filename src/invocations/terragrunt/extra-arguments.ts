import type { Block, Expression } from '../../hcl/syntax.ts';
import { attributeOf, constantString } from '../../hcl/tree.ts';
import { textOf } from '../../module/value.ts';
import type { ConfigFile } from '../../module/workspace.ts';
import * as t from '../text.ts';
import type { Process } from '../trace.ts';
import type { Unit } from './unit.ts';

function appliesTo(unit: Unit, file: ConfigFile, block: Block, command: string): boolean {
  const commands = attributeOf(block, 'commands')?.value;
  if (!commands) return false;
  const value = unit.evaluate(commands, file);
  return 'items' in value
    ? value.items.some((item) => textOf(item) === command)
    : command !== 'init' &&
        /commands_that_need_(?:vars|input|locking)/.test(file.text.slice(commands.start, commands.end));
}

/** What a unit's `extra_arguments` blocks add to a command. The arguments go before those that are typed. */
export function extraArguments(unit: Unit, command: string): { args: t.Word[]; env: Process['env'] } {
  const args: t.Word[] = [];
  const env: Process['env'] = new Map();
  // A unit's block replaces an included one of the same name.
  const blocks = new Map(
    unit.terraformBlocks.flatMap(({ file, block: parent }) =>
      parent.blocks
        .filter(({ type }) => type === 'extra_arguments')
        .map((block) => [file.text.slice(block.header.start, block.header.end), { file, block }] as const),
    ),
  );
  for (const { file, block } of blocks.values()) {
    if (!appliesTo(unit, file, block, command)) continue;
    const textAt = (node: Expression, characters: string | undefined): t.Text => {
      const at = { file: file.path, start: node.start, end: node.end };
      return characters === undefined ? t.hole('…', at) : t.literal(characters, at);
    };
    const wordAt = (node: Expression): t.Word => {
      const parts = node.kind === 'template' ? node.parts : [undefined];
      const text = parts.flatMap((part) => {
        if (part?.kind === 'text') return textAt(node, part.text);
        const inner = part?.kind === 'interpolation' ? part.value : node;
        return textAt(node, unit.stringOf(inner, file));
      });
      return t.word(text, { file: file.path, start: node.start, end: node.end });
    };
    const itemsOf = (name: string): Expression[] => {
      const list = attributeOf(block, name)?.value;
      return list?.kind === 'tuple' ? list.items : list ? [list] : [];
    };
    args.push(...itemsOf('arguments').map(wordAt));
    for (const node of [...itemsOf('required_var_files'), ...itemsOf('optional_var_files')]) {
      const option = textAt(node, '-var-file');
      args.push(t.wordOf(option, option[0]!), wordAt(node));
    }
    const variables = attributeOf(block, 'env_vars')?.value;
    for (const { key, value } of variables?.kind === 'object' ? variables.items : []) {
      const name = constantString(key);
      if (name) env.set(name, { ...wordAt(value), name: textAt(key, name)[0] });
    }
  }
  return { args, env };
}
