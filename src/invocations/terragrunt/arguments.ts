import { flat, known, slice, type Word } from '../text.ts';

/** The arguments that Terragrunt hands to Terraform, and the folder of the unit. That is unknown for a whole stack. */
export function terraformArguments(args: Word[]): { args: Word[]; folder: string | undefined } {
  const kept: Word[] = [];
  let folder: string | undefined = '.';
  for (let at = 0; at < args.length; at++) {
    const { text } = args[at]!;
    const [prefix, option, equals] = /^--(?:terragrunt-)?([\w-]*)(=?)/.exec(flat(text)) ?? [];
    const takesValue =
      /^(?:working-dir|config|source|tf-?path|log-(?:level|format)|iam-.*|parallelism|.*-dir|filter)$/.test(
        option ?? '',
      );
    const value = equals ? slice(text, prefix!.length) : takesValue ? args[++at]?.text : undefined;
    if (option === 'working-dir') folder &&= known(value);
    else if (/^(?:all|graph|config|source)$/.test(option ?? '') || flat(text) === 'run-all') folder = undefined;
    else if (!takesValue && !/^(?:run|--)$/.test(flat(text))) kept.push(args[at]!);
  }
  return { args: kept, folder };
}
