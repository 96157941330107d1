import { headerOf } from '../flow/configuration.ts';
import { groupBy } from '../flow/lists.ts';
import type { Block } from '../hcl/syntax.ts';
import { attributeOf } from '../hcl/tree.ts';
import type { Declaration, Module } from '../module/module.ts';
import type { Finding } from '../rules/finding.ts';
import { isWithin, joinEdits, recordMove, statementsOf, unblockName } from './history.ts';

/** Objects that are in the state, by address. */
export const statefulIn = (module: Module): Map<string, Declaration> =>
  new Map(
    [...module.resources.values(), ...module.calls.values()]
      .filter(({ block }) => block.type === 'resource' || block.type === 'module')
      .map((declaration) => [declaration.address, declaration]),
  );

/** Only blocks of one kind can be one object: a plain moved block keeps the type and the instance keys. */
function kindOf({ block, file }: Declaration): string {
  const text = (name: string): string => {
    const value = attributeOf(block, name)?.value;
    return value ? file.text.slice(value.start, value.end) : '';
  };
  const type = block.type === 'module' ? text('source') : block.labels[0]!.name;
  return [type, text('provider'), text('count') !== '', text('for_each') !== ''].join();
}

/** Offers a `moved` block for each resource or module call that differs from `before` (git's HEAD) by its name. */
export function missingMoves(module: Module, before: Module): Finding[] {
  // A file that is half typed seems to have lost blocks.
  if (module.files.length < module.paths.length || module.files.some(({ errors }) => errors.length > 0)) return [];
  const [old, now] = [statefulIn(before), statefulIn(module)];
  const changed = new Set([...old.keys(), ...now.keys()].filter((address) => !old.has(address) || !now.has(address)));
  const statements = (['moved', 'removed', 'import'] as const).flatMap((type) => statementsOf(module, type));
  const known = new Set(statementsOf(before, 'moved').map(({ from, to }) => `${from} ${to}`));
  const gone = [...old.values()].filter(
    ({ address }) => changed.has(address) && !statements.some(({ from }) => isWithin(from, address)),
  );
  const added = [...now.values()].filter(
    ({ address }) =>
      changed.has(address) &&
      !statements.some(
        ({ from, to }) => isWithin(to, address) && !known.has(`${from} ${to}`) && !known.has(`${to} ${from}`),
      ),
  );

  /** Its arguments as text, with the addresses that changed blanked out, since references follow a rename. */
  const argumentsOf = ({ file, block }: Declaration): string[] => {
    const lines = (body: Block, prefix: string): string[] => [
      ...body.attributes.map(({ name, value }) => {
        const text = file.text
          .slice(value.start, value.end)
          .replace(/([\w-]+)\.[\w-]+/g, (address, type: string) => (changed.has(address) ? type : address));
        return `${prefix}${name}=${text.replace(/\s+/g, '')}`;
      }),
      ...body.blocks.flatMap((nested) => lines(nested, `${prefix}${nested.type}.`)),
    ];
    return lines(block, '').sort();
  };

  const pairs: [Declaration, Declaration][] = [];
  const addedByKind = groupBy(added, kindOf);
  for (const [kind, olds] of groupBy(gone, kindOf)) {
    const news = addedByKind.get(kind) ?? [];
    if (olds.length === 1 && news.length === 1) {
      if (resembles(argumentsOf(olds[0]!), argumentsOf(news[0]!))) pairs.push([olds[0]!, news[0]!]);
      continue;
    }
    const twins = groupBy(news, (declaration) => argumentsOf(declaration).join('\n'));
    for (const [text, group] of groupBy(olds, (declaration) => argumentsOf(declaration).join('\n'))) {
      if (group.length === 1 && twins.get(text)?.length === 1) pairs.push([group[0]!, twins.get(text)![0]!]);
    }
  }

  return pairs.flatMap(([from, to]): Finding[] => {
    const move = { from: from.address, to: to.address };
    const unblocked = unblockName(module, move);
    if ('refusal' in unblocked) return [];
    const message =
      `${move.from} seems to have been renamed to ${move.to} since the last commit. ` +
      'Terraform will destroy it and create it again. Add a moved block to keep it.';
    const fix = {
      title: `Add a moved block from ${move.from}`,
      edits: joinEdits([recordMove(module, to, move)], unblocked),
    };
    return [{ rule: 'missing-moved', severity: 'warning', location: headerOf(to), message, fixes: [fix] }];
  });
}

/** Most arguments are the same, and none that differs names the real object. */
function resembles(before: string[], after: string[]): boolean {
  const differing = [
    ...before.filter((line) => !after.includes(line)),
    ...after.filter((line) => !before.includes(line)),
  ];
  const namesIt = /^(?:metadata\.)?(?:\w*name|bucket|\w*identifier|key|filename|cidr_block)=/;
  return differing.length * 3 <= before.length + after.length && !differing.some((line) => namesIt.test(line));
}
