import path from 'node:path';
import { parse, type Command, type SyntaxNode } from 'unbash';
import { chdirOf } from '../../invocations/terraform/arguments.ts';

const terraform = /(?:^|\/)(?:terraform|tofu|terragrunt|tf)(?:\.exe)?$/;

function commandsIn(node: SyntaxNode): Command[] {
  if (node.type === 'Command') return [node];
  if ('commands' in node) return node.commands.flatMap(commandsIn);
  return 'command' in node && node.command ? commandsIn(node.command) : [];
}

/** Where Terraform worked, by the `cd` and `-chdir` of a line typed in `cwd`. Other shells spell these as bash does. */
export function workingFolder(line: string, cwd: string): string {
  let folder = cwd;
  for (const { name, args } of commandsIn(parse(line.replaceAll(path.sep, '/')))) {
    const words = [name, ...args].map((word) => (word?.type === 'Word' ? word.value : ''));
    // It may follow a wrapper, such as aws-vault.
    const program = words.findIndex((word) => terraform.test(word));
    if (words[0] === 'cd') folder = path.resolve(folder, words[1] ?? '');
    else if (program >= 0) return path.resolve(folder, chdirOf(words.slice(program + 1)) ?? '');
  }
  return folder;
}
