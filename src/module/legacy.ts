import { memoize } from './memoize.ts';
import type { Module } from './module.ts';

const QUOTED_REFERENCE = /= *\[?"\$\{[^"\n]*\}"/g;
/** A reference or a call outside a string, or what came with it in 0.12. */
const MODERN = /^[ \t]*[\w-]+ *= *\[?[a-z_]\w*[.(]|\b(?:for_each|templatefile|templatestring|jsondecode)\b/m;
const MIN_REFERENCES = 5;

/** Whether a module is written for Terraform 0.11, whose syntax is looser and where `count` alone makes no list. */
export const isLegacy = memoize(({ files }: Module): boolean => {
  const text = files.map((file) => file.text).join('\n');
  return !MODERN.test(text) && (text.match(QUOTED_REFERENCE)?.length ?? 0) >= MIN_REFERENCES;
});
