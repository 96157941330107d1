import path from 'node:path';
import type { FileUse } from '../module/evaluation/observer.ts';
import type { Module } from '../module/module.ts';
import { asUsed, runsOf, type Run } from '../module/runs.ts';
import { callsOf } from '../module/surroundings.ts';
import { survey } from '../module/survey.ts';
import type { Report, Rule } from './rule.ts';
import { sourceText } from './source-text.ts';
import { nearName } from './values/near-name.ts';

/** Other files that `file()` reads, such as keys and build output, are often made just before the run. */
const DOCUMENT = /\.(?:json|tftpl|tpl|tmpl)$/;
const KEPT_OUT = /cred|secret|account|key|token|auth|output|[/\\](?:build|dist|out|tmp|generated|\.\w+)[/\\]/i;

export const templateMissingFile: Rule = {
  id: 'template-missing-file',
  summary: 'A template does not exist.',
  *checkModule(module) {
    const seen = new Set<string>();
    for (const run of [undefined, ...runsOf(module)]) {
      for (const { use, scope } of (run ?? survey(module)).files) {
        const key = `${use.call.file} ${use.call.start} ${use.path}`;
        if (scope.guard || seen.has(key) || (run && scope.uncertain) || !isMissing(module, use)) continue;
        if (run && !asUsed(module, run).some((used) => reads(used, use))) continue;
        seen.add(key);
        const isSure = !run && !scope.uncertain && use.found === 'exact' && use.render;
        yield report(module, use, isSure ? 'error' : 'warning', run?.given);
      }
    }
  },
};

const reads = ({ files }: Run, { path: file }: FileUse): boolean =>
  files.some(({ use, scope }) => use.path === file && !scope.uncertain);

function isMissing(module: Module, { source, found, render, path: file }: FileUse): boolean {
  if (!source || 'text' in source || source.problem !== 'missing') return false;
  const relative = path.relative(module.folder, file!);
  if (!render && (!DOCUMENT.test(relative) || KEPT_OUT.test(`/${relative}`))) return false;
  if (found === 'exact') return true;
  // A relative path counts from the root module, which may be another one.
  if (relative.startsWith('..') || /[/\\]modules?[/\\]/.test(module.folder)) return false;
  const isAbsent = (up: string): boolean => 'problem' in module.workspace.read(path.join(module.folder, up, relative));
  return ['..', '../..'].every(isAbsent) && !callsOf(module).length;
}

function report({ workspace, folder }: Module, use: FileUse, severity: Report['severity'], given?: string): Report {
  const name = path.basename(use.path!);
  const neighbours = workspace.list(path.dirname(use.path!)).map((entry) => entry.name);
  const stem = (file: string): string => file.replace(/\..*/, '');
  const near =
    neighbours.find((other) => stem(other) === stem(name) && !other.endsWith('.tf')) ?? nearName(name, neighbours);
  const { subject } = use;
  const at = sourceText(workspace, subject).endsWith(`${name}"`) ? subject.end - 1 - name.length : undefined;
  return {
    severity,
    location: subject,
    message: `Terraform will stop here${given ? ` ${given}` : ''}: ${path.relative(folder, use.path!)} does not exist. ${near ? `Did you mean ${near}?` : 'Create it, or correct the path.'}`,
    fixes:
      near && at && /^[\w.-]+$/.test(near)
        ? [{ title: `Change to ${near}`, edits: [{ ...subject, start: at, end: at + name.length, text: near }] }]
        : undefined,
  };
}
