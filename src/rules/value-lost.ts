import path from 'node:path';
import { flat } from '../invocations/text.ts';
import type { Edit } from './finding.ts';
import type { Report } from './rule.ts';
import { sourceText } from './source-text.ts';
import type { Arrival } from './values/arrival.ts';
import { isSecret, report } from './values/message.ts';
import { read } from './values/reading.ts';
import { valueRule } from './values/rule.ts';

export const valueLost = valueRule('value-lost', 'A value that the script gives never reaches Terraform.', (arrival) =>
  arrival.lostBy ? notPassed(arrival) : notExpanded(arrival),
);

const scriptOf = ({ workspace, location }: Arrival): string =>
  sourceText(workspace, { ...location, start: 0, end: Infinity });

function notPassed(arrival: Arrival): Report[] {
  const { name, location, lostBy, module } = arrival;
  const script = scriptOf(arrival);
  const lost = (message: string, title: string, edit: Edit | undefined): Report[] => [
    { severity: 'warning', location, message, fixes: edit && [{ title, edits: [edit] }], sensitive: isSecret(arrival) },
  ];
  if (lostBy === 'line') {
    const message =
      'Terraform never gets this option: its line runs as a command of its own. End the line before it with a backslash, or in a folded YAML block indent both alike.';
    return lost(message, '', undefined);
  }
  if (lostBy === 'chdir') {
    const at = location.start + script.slice(location.start, location.end).indexOf(name);
    const inside = name
      .split('/')
      .slice(name.split('/').lastIndexOf(path.basename(module!.folder)) + 1)
      .join('/');
    const isThere = at >= location.start && 'text' in arrival.workspace.read(path.join(module!.folder, inside));
    const message = `Terraform will not find ${name}. It looks for a -var-file from the folder that -chdir names: give the path from there.`;
    return lost(
      message,
      `Change to ${inside}`,
      isThere ? { ...location, start: at, end: at + name.length, text: inside } : undefined,
    );
  }
  const written = script.slice(location.start, location.end);
  // A variable that the script reads itself is no mistake.
  if (!/^\w+$/.test(written) || new RegExp(`\\b${written}\\b(?!\\s*[:?+]?=|:)`).test(script)) return [];
  if (lostBy === 'prefix') {
    const message = `Terraform silently ignores ${written}. It reads only names that start with exactly TF_VAR_.`;
    return lost(message, `Change to TF_VAR_${name}`, { ...location, text: `TF_VAR_${name}` });
  }
  const startsLine = /(?:^|\n)[ \t]*$/.test(script.slice(Math.max(location.start - 80, 0), location.start));
  const message = `Terraform never sees ${written}, because it is set but not exported.`;
  return lost(message, 'Export it', startsLine ? { ...location, end: location.start, text: 'export ' } : undefined);
}

function notExpanded(arrival: Arrival): Report[] {
  const { text = [], name, variable } = arrival;
  if (arrival.isOverridden || read(arrival).fault) return [];
  const index = text.findIndex(({ cause }) => cause === 'make-dollar' || cause === 'groovy-variable');
  const piece = text[index];
  if (piece?.cause === 'groovy-variable') {
    const headline = `${name} does not get ${piece.hole!.label}. This Groovy string leaves it to the shell, which does not know Groovy's variables: interpolate it in a double-quoted string, or pass it with withEnv.`;
    return [report(arrival, headline, { receives: '(nothing for it)' })];
  }
  if (piece) {
    const meant = /^\w+/.exec(scriptOf(arrival).slice(piece.start + 1))?.[0] ?? '';
    const isMakeVariable = new RegExp(`^(?:export +)?${meant} *[:?+]*=`, 'm').test(scriptOf(arrival));
    const written = isMakeVariable ? `$(${meant})` : `$$${meant}`;
    const edit = { file: piece.file, start: piece.start, end: piece.start + meant.length + 1, text: written };
    const headline = `${name} does not get $${meant}. Make takes one letter after a $ for the whole name: write ${written}.`;
    return [
      report(arrival, headline, {
        receives: meant.slice(1),
        fixes: [{ title: `Change to ${written}`, edits: [edit] }],
      }),
    ];
  }
  // Text with spaces in it may well be a script or a template for something else to expand.
  const source = flat(text);
  const reference =
    variable && !/\s/.test(source.replaceAll(', ', '')) ? /(?<!\$)\$(?:\{(\w+)\}|(\w+))/.exec(source) : null;
  const meant = reference?.[1] ?? reference?.[2];
  const isEscaped = text.some((part) => part.text === '$' && part.end - part.start > 1);
  if (
    !meant ||
    isEscaped ||
    !new RegExp(`(?:^|;)\\s*(?:export |local |ENV |ARG |\\$)?${meant}(?: ?=|:)`, 'm').test(scriptOf(arrival))
  )
    return [];
  const headline = `${name} gets the characters ${reference![0]}, not that variable's value. Nothing expands it here: single quotes prevent that, and a workflow's env and a Dockerfile's JSON form have no shell.`;
  return [report(arrival, headline, { severity: 'warning' })];
}
