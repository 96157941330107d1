import path from 'node:path';
import type { Location } from '../module/files.ts';
import { literal, type Text } from './text.ts';

/** Unicode's private use area holds the stand-ins. */
const MASKED = 0xe000;

/**
 * A path as a script sees it. Where the checkout lies on this machine says nothing of where the script runs, so the
 * spaces and signs in an absolute path are masked, and no shell acts on them.
 */
export function masked(name: string): string {
  const mask = (sign: string): string => (sign === path.sep ? '/' : String.fromCharCode(MASKED + sign.charCodeAt(0)));
  return path.isAbsolute(name) ? name.replace(/[ !"#$%&'()*,;<=>?[\\\]^`{|}~]/g, mask) : name;
}

export const pathText = (name: string, at: Location): Text => literal(masked(name), at);

export const unmasked = (text: string): string =>
  text.replace(/[\uE020-\uE07E]/g, (mask) => String.fromCharCode(mask.charCodeAt(0) - MASKED));
