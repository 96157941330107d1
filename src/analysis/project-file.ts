import path from 'node:path';
import ignore from 'ignore';
import { parseJson } from '../hcl/parse.ts';
import type { Expression, Span } from '../hcl/syntax.ts';
import { constantString } from '../hcl/tree.ts';
import type { Source } from '../module/files.ts';
import { memoize } from '../module/memoize.ts';
import type { Workspace } from '../module/workspace.ts';
import type { Finding, Severity } from '../rules/finding.ts';
import { allRules, projectFileRule } from './all-rules.ts';
import { projectFileName } from './file-kinds.ts';
import { isInside, relativePath, upwardsFrom } from './paths.ts';

export interface Settings {
  severities: Map<string, Severity | 'off'>;
  excludes(file: string): boolean;
  /** What is wrong with the project file itself. */
  findings: Finding[];
}

const levels = ['error', 'warning', 'info', 'hint', 'off'] as const;
const defaults: Settings = { severities: new Map(), excludes: () => false, findings: [] };

/** The settings of the nearest project file, from a folder up. */
export function settingsFor(folder: string, workspace: Workspace): Settings {
  for (const above of upwardsFrom(folder)) {
    const file = path.join(above, projectFileName);
    const source = workspace.read(file);
    if ('text' in source) return settingsIn(source);
    if (source.problem === 'missing') continue;
    return { ...defaults, findings: [fault(file, { start: 0, end: 0 }, `The file ${source.reason}.`)] };
  }
  return defaults;
}

const settingsIn = memoize(({ path: file, text }: Source): Settings => {
  const { expression, errors } = parseJson(text);
  if (errors[0]) return { ...defaults, findings: [fault(file, errors[0], `This is not JSON. ${errors[0].message}`)] };
  const findings: Finding[] = [];
  const report = (span: Span, message: string): [] => (findings.push(fault(file, span, message)), []);
  const membersOf = (node: Expression): { key: Expression; value: Expression }[] =>
    node.kind === 'object' ? node.items : report(node, 'Expected an object.');
  const severities: Settings['severities'] = new Map();
  const excluded = ignore({ ignorecase: false, allowRelativePaths: true });

  for (const setting of membersOf(expression)) {
    const name = constantString(setting.key);
    if (name === 'rules') {
      for (const { key, value } of membersOf(setting.value)) {
        const rule = allRules.find(({ id }) => id === constantString(key));
        const level = levels.find((level) => level === constantString(value));
        if (!rule) report(key, `There is no such rule. The rules are ${allRules.map(({ id }) => id).join(', ')}.`);
        else if (!level) report(value, `Expected one of ${levels.map((level) => `"${level}"`).join(', ')}.`);
        else severities.set(rule.id, level);
      }
    } else if (name === 'exclude') {
      const items = setting.value.kind === 'tuple' ? setting.value.items : report(setting.value, 'Expected a list.');
      for (const item of items) excluded.add(constantString(item) ?? report(item, 'Expected a string.'));
    } else report(setting.key, 'There is no such setting. The settings are "rules" and "exclude".');
  }
  const folder = path.dirname(file);
  const excludes = (other: string): boolean =>
    other !== folder && isInside(folder, other) && excluded.ignores(relativePath(folder, other));
  return { severities, excludes, findings };
});

function fault(file: string, { start, end }: Span, message: string): Finding {
  return { rule: projectFileRule.id, severity: 'error', location: { file, start, end }, message };
}
