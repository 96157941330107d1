import { flat, type Cause } from '../../invocations/text.ts';
import type { Arrival } from './arrival.ts';
import { hasCause } from './reading.ts';

const EXPLANATIONS: Partial<Record<Cause, string>> = {
  'groovy-collection': 'Groovy prints a list as [a, b] and a map as [a:b], with no quotes.',
  'powershell-collection':
    'PowerShell writes an array as words with spaces between them, and a hashtable as the name of its type.',
  'powershell-split': 'PowerShell ends an argument at a closing quote, and an unquoted -option at a dot or a bracket.',
  'actions-collection': 'GitHub Actions writes a list as "Array" and a map as "Object".',
  'yaml-collection': 'YAML reads an unquoted [ or { as a collection, and a pipeline takes only text here.',
  'capital-bool': 'A boolean is written here as True or False.',
  'split-json': 'Without -c, jq prints a collection on several lines.',
  'start-process': 'Start-Process joins its arguments with spaces, and adds no quotes.',
  braces: 'Bash makes one word of each part of an unquoted {a,b}.',
};

/** What the script's language did to the value, as a sentence with a space before it. */
export function explanation(arrival: Arrival): string {
  const found = Object.entries(EXPLANATIONS).find(([cause]) => hasCause(arrival, cause as Cause));
  return found ? ` ${found[1]}` : hasIdleSingleQuotes(arrival) ? ' cmd.exe takes only double quotes.' : '';
}

export const hasIdleSingleQuotes = (arrival: Arrival): boolean =>
  hasCause(arrival, 'cmd') && flat(arrival.word?.text ?? []).startsWith("'");

/** Terraform splits the command line itself, so only a backslash protects a quote. */
export const isUnsplit = (arrival: Arrival): boolean => hasCause(arrival, 'cmd') || hasCause(arrival, 'start-process');
