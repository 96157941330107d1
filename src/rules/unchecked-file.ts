import type { Source } from '../module/files.ts';
import { isUnitFile, isVariablesFile } from '../module/module.ts';
import { survey } from '../module/survey.ts';
import type { Workspace } from '../module/workspace.ts';
import type { Report, Rule } from './rule.ts';
import { givenBy } from './values/rule.ts';

const unreadable = (reason: string): string => `This file ${reason}, so it was not checked.`;

/** HCL does not end a line at a lone carriage return, so a comment swallows the rest of such a file. */
function* checkLineEnds({ path: file, text }: Source): Iterable<Report> {
  const at = file.endsWith('.json') || text.includes('\n') ? -1 : text.trimEnd().indexOf('\r');
  const message = 'Terraform takes this file as one line. Its lines end in CR alone; save it with LF or CRLF.';
  if (at >= 0) yield { severity: 'error', location: { file, start: 0, end: at }, message };
}

function* checkValuesFile(file: string, workspace: Workspace): Iterable<Report> {
  const source = workspace.read(file);
  if (!('text' in source) && source.problem !== 'missing')
    // Values are often committed encrypted, as with git-crypt.
    yield {
      severity: source.problem === 'binary' ? 'info' : 'warning',
      location: { file, start: 0, end: 0 },
      message: unreadable(source.reason),
    };
  if ('text' in source) yield* checkLineEnds(source);
  const error = workspace.config(file)?.errors.find(({ tooDeep }) => tooDeep);
  if (error)
    yield { severity: 'warning', location: { file, start: error.start, end: error.end }, message: error.message };
}

async function checkScript(file: string, workspace: Workspace): Promise<Report[]> {
  const { gaveUp } = await givenBy(file, workspace);
  const message = `This script ${gaveUp}, so the commands from there on were not checked.`;
  return gaveUp ? [{ severity: 'info', location: { file, start: 0, end: 0 }, message }] : [];
}

export const uncheckedFile: Rule = {
  id: 'unchecked-file',
  summary: 'A file, or part of one, could not be checked.',
  checkFile: (file, workspace) =>
    isVariablesFile(file) || isUnitFile(file) ? checkValuesFile(file, workspace) : checkScript(file, workspace),
  *checkModule(module): Iterable<Report> {
    for (const file of module.paths) {
      const source = module.workspace.read(file);
      if ('text' in source) yield* checkLineEnds(source);
      if ('text' in source && source.encoding !== 'utf-16') continue;
      const message =
        'text' in source
          ? 'Terraform cannot read this file. It is saved as UTF-16; save it as UTF-8.'
          : unreadable(source.reason);
      // A link may lead to a folder that is set up before the run.
      const severity = 'text' in source ? 'error' : source.problem === 'missing' ? 'info' : 'warning';
      yield { severity, location: { file, start: 0, end: 0 }, message };
    }
    for (const { path: file, errors } of module.files) {
      const error = errors.find(({ tooDeep }) => tooDeep || file.endsWith('.json'));
      if (!error) continue;
      const location = { file, start: error.start, end: error.end };
      if (error.tooDeep) yield { severity: 'warning', location, message: error.message };
      else yield { severity: 'error', location, message: `Terraform cannot parse this file as JSON. ${error.message}` };
    }
    for (const { use } of survey(module).files) {
      const { source, path, render, subject: location, found } = use;
      const error = render?.parsed?.errors.find(({ tooDeep }) => tooDeep);
      if (error && path)
        yield {
          severity: 'warning',
          location: { file: path, start: error.start, end: error.end },
          message: error.message,
        };
      if (!source || 'text' in source || source.problem === 'missing' || found === 'guessed') continue;
      // Only a template holds anything that is sure to need checking.
      const severity = render || source.problem === 'binary' ? 'warning' : 'info';
      yield { severity, location, message: unreadable(source.reason) };
    }
  },
};
