import path from 'node:path';
import { parseAddress } from '../../flow/address.ts';
import type { Module } from '../../module/module.ts';
import type { Edit } from '../../rules/finding.ts';
import { statementsOf } from '../history.ts';
import { appendedBlocks, type Move } from '../moved-blocks.ts';

/** Whether this is the root module that the plan was made from. */
export const declaresTargets = (module: Module, moves: Move[]): boolean =>
  moves.every(({ to }) => {
    const { modules, type, name } = parseAddress(to)!;
    return modules[0] ? module.calls.has(modules[0].name) : module.resources.has(`${type}.${name}`);
  });

/** The addition to a root module's moved.tf, which need not exist yet, of the moves that the module lacks. */
export function appendMoves(module: Module, moves: Move[]): { edit: Edit; count: number } {
  const written = new Set(statementsOf(module, 'moved').map(({ from }) => from));
  const missing = moves.filter(({ from }) => !written.has(from));
  // OpenTofu ignores a moved.tf beside a moved.tofu.
  const file =
    module.paths.find((name) => path.basename(name) === 'moved.tofu') ?? path.join(module.folder, 'moved.tf');
  const source = module.workspace.read(file);
  if ('problem' in source && source.problem !== 'missing') throw new Error(`${file} ${source.reason}.`);
  const text = 'text' in source ? source.text : '';
  const edit = {
    file,
    start: text.length,
    end: text.length,
    text: missing.length > 0 ? appendedBlocks(text, missing) : '',
  };
  return { edit, count: missing.length };
}
