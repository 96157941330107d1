import path from 'node:path';
import type { Block } from '../hcl/syntax.ts';
import { attributeOf } from '../hcl/tree.ts';
import type { Module } from '../module/module.ts';
import type { ConfigFile } from '../module/workspace.ts';
import type { Edit } from '../rules/finding.ts';
import { appendedBlocks, type Move } from './moved-blocks.ts';

/** A `moved`, `removed` or `import` block. An end that it lacks is empty. */
export interface Statement extends Move {
  file: ConfigFile;
  block: Block;
}

export function statementsOf(module: Module, type: 'moved' | 'removed' | 'import'): Statement[] {
  return module.files.flatMap((file) =>
    file.blocks
      .filter((block) => block.type === type)
      .map((block) => {
        const end = (name: string): string => {
          const value = attributeOf(block, name)?.value;
          return value ? file.text.slice(value.start, value.end).replaceAll('\\"', '"') : '';
        };
        return { from: end('from'), to: end('to'), file, block };
      }),
  );
}

/** Whether an address is that of a block, of one of its instances, or of something inside it. */
export const isWithin = (address: string, block: string): boolean =>
  address.startsWith(block) && /^(?:$|[.[])/.test(address.slice(block.length));

/** Writes a move in the module's moved.tf if it keeps one, and otherwise after the block that moved. */
export function recordMove(module: Module, declared: { file: ConfigFile; block: Block }, move: Move): Edit {
  const insert = ({ path: file }: ConfigFile, at: number, text: string): Edit => ({ file, start: at, end: at, text });
  const own = module.files.find((file) => /^(?:moved|moves)\.(?:tf|tofu)$/.test(path.basename(file.path)));
  if (own) return insert(own, own.text.length, appendedBlocks(own.text, [move]));
  const { file, block } = declared;
  const { text } = file;
  if (file.path.endsWith('.json')) return insert(file, text.indexOf('{') + 1, `"moved": ${JSON.stringify(move)},`);
  const lineEnd = text.indexOf('\n', block.end) + 1 || text.length;
  // A comment that starts on the block's last line may run on.
  const at = text.slice(block.end, lineEnd).includes('/*') ? text.length : lineEnd;
  return insert(file, at, appendedBlocks(text.slice(0, at), [move]));
}

/**
 * Extends the chain of moves with one more. Going back to a name that the object once had would close a circle, which
 * Terraform rejects, so the block that leads away from that name goes.
 */
export function unblockName(module: Module, { from, to }: Move): Edit[] | { refusal: string } {
  const moves = statementsOf(module, 'moved');
  const within = moves.filter((move) => isWithin(move.from, to));
  // Moves inside a module call that once had this name are the same call's own history.
  const isReturn = within.some((move) => move.from === to);
  const leaving = isReturn ? within.filter((move) => /^(?:\[[^\]]*\])?$/.test(move.from.slice(to.length))) : within;
  const [first] = leaving;
  if (statementsOf(module, 'removed').some((removed) => isWithin(removed.from, to))) {
    return { refusal: `${to} is taken: a removed block names it.` };
  }
  if (!first) return [];
  let end = first.to;
  for (let steps = 0; end !== from && steps < moves.length; steps++)
    end = moves.find((move) => move.from === end)?.to ?? end;
  if (leaving.length > 1 || first.from !== to || end !== from || first.file.path.endsWith('.json')) {
    return {
      refusal: `${to} is taken: a moved block in ${path.basename(first.file.path)} moves ${first.from} to ${first.to}.`,
    };
  }
  const { text } = first.file;
  const start = text.slice(0, first.block.start).replace(/(?<=\n)\r?\n$/, '').length;
  const lineEnd = /^[ \t]*\r?\n/.exec(text.slice(first.block.end))?.[0].length ?? 0;
  return [{ file: first.file.path, start, end: first.block.end + lineEnd, text: '' }];
}

/** Makes one edit of a new block and the removal that starts at its place: clients differ in how they order those. */
export function joinEdits(records: Edit[], removals: Edit[]): Edit[] {
  const meet = (a: Edit, b: Edit): boolean => a.file === b.file && a.start === b.start;
  return [
    ...records.map((record) => ({
      ...record,
      end: removals.find((removal) => meet(removal, record))?.end ?? record.end,
    })),
    ...removals.filter((removal) => !records.some((record) => meet(record, removal))),
  ];
}
