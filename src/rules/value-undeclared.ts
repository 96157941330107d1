import path from 'node:path';
import { modulesUnder } from '../invocations/repository.ts';
import type { Module } from '../module/module.ts';
import { sourceText } from './source-text.ts';
import type { Arrival } from './values/arrival.ts';
import { hasIdleSingleQuotes } from './values/causes.ts';
import { isSecret } from './values/message.ts';
import { nearName } from './values/near-name.ts';
import { read } from './values/reading.ts';
import { valueRule } from './values/rule.ts';

const CONSEQUENCES: Record<Arrival['route'], string> = {
  flag: 'Terraform refuses this -var',
  argument: 'Terraform refuses this argument',
  environment: 'Terraform silently ignores this environment variable',
  terragrunt: 'Terraform silently ignores this input',
  file: 'Terraform ignores this value, with a warning',
  default: '',
};

export const valueUndeclared = valueRule(
  'value-undeclared',
  'A value is given for a variable that the module does not declare.',
  (arrival) => {
    const { module, name, neighbours, route, nameAt, workspace, word } = arrival;
    if (!module || arrival.variable || !neighbours || !isWhole(module) || (route === 'flag' && read(arrival).fault))
      return [];
    const fails = route === 'flag' || route === 'argument';
    const meant = nearName(
      name,
      [...module.variables.keys()].filter((candidate) => fails || !neighbours.has(candidate)),
    );
    // One environment or file often serves several modules, so there only a misspelling is a mistake.
    const isMistake = fails || (meant && !isDeclaredBeside(module, name));
    if (!isMistake && route !== 'file') return [];

    let advice = meant ? `Did you mean ${meant}?` : 'Declare it, or remove the value.';
    const isCapitalised = word?.name?.cause === 'upper-case';
    if (isCapitalised) advice = `Azure Pipelines exports its variables in capitals: map ${meant} in the step's env.`;
    else if (hasIdleSingleQuotes(arrival))
      advice = 'cmd.exe keeps single quotes as part of the argument: use double ones.';
    else if (/^['"]/.test(name))
      advice = 'Quotes that come out of a variable stay part of the argument: keep arguments in an array.';
    const variable = meant ? module.variables.get(meant) : undefined;
    const canRename = meant && !isCapitalised && sourceText(workspace, nameAt) === name && !/['"]/.test(name);
    const folder = path.relative(path.dirname(nameAt.file), module.folder).replaceAll('\\', '/');
    return [
      {
        severity: !isMistake ? 'info' : fails && !arrival.isPossible ? 'error' : 'warning',
        location: nameAt,
        message: `${CONSEQUENCES[route]}: ${folder ? `the module in ${folder}` : 'the module'} declares no variable ${name}. ${advice}`,
        related: variable && [
          {
            location: { file: variable.file.path, ...variable.block.header },
            message: `${variable.address} is declared here.`,
          },
        ],
        fixes: canRename ? [{ title: `Change to ${meant}`, edits: [{ ...nameAt, text: meant }] }] : [],
        sensitive: isSecret({ ...arrival, variable }),
      },
    ];
  },
);

/** Every file could be read and parsed, so nothing that it declares is hidden from us. */
const isWhole = ({ files, paths }: Module): boolean =>
  files.length === paths.length && files.every(({ errors }) => !errors.length);

function isDeclaredBeside({ workspace, folder }: Module, name: string): boolean {
  const parent = path.dirname(folder);
  const siblings = workspace
    .list(parent)
    .filter(({ isFolder }) => isFolder)
    .slice(0, 50);
  return siblings.some((entry) =>
    modulesUnder(workspace, path.join(parent, entry.name), 0).some((other) =>
      workspace.module(other).variables.has(name),
    ),
  );
}
