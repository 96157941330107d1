import { memoize } from '../module/memoize.ts';
import type { ConfigFile } from '../module/workspace.ts';

/** The text of a file in which our parser found an error. */
export interface Suspect {
  text: string;
  /** From the top-level block with the first error up to the next. */
  excerpt: string;
}

export const suspectOf = memoize(({ text, blocks, errors }: ConfigFile): Suspect => {
  const at = errors[0]!.start;
  const [from, to] = [blocks.findLast(({ start }) => start <= at), blocks.find(({ start }) => start > at)];
  return { text, excerpt: text.slice(from?.start, to?.start) };
});

/** Our verdict stands unless HashiCorp's parser accepts the file. That is costly, so the excerpt goes first. */
export const isRejected = memoize(async ({ text, excerpt }: Suspect): Promise<boolean> => {
  const { isValidHcl } = await import('../hcl/hcl2json.ts');
  return !(await isValidHcl(excerpt)) || !(await isValidHcl(text));
});
