import assert from 'node:assert/strict';
import path from 'node:path';
import type { Finding, Fix, Severity } from '../../src/rules/finding.ts';
import { moduleRules } from '../../src/rules/module-rules.ts';
import { checkModule } from '../../src/rules/registry.ts';
import { folder, moduleOf, type Files } from './modules.ts';

interface Expected {
  severity?: Severity;
  says?: RegExp;
  /** Text that a file holds after the first finding's first fix. `null` if there must be no fix. */
  fixed?: string | null;
}

const mapTexts = (files: Files, change: (text: string, name: string) => string): Files =>
  Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, typeof text === 'string' ? change(text, name) : text]),
  );

function edited(files: Files, edits: Fix['edits']): Files {
  return mapTexts(files, (text, name) => {
    const shift = text[0] === '\uFEFF' ? 1 : 0;
    return edits
      .filter(({ file }) => file === path.join(folder, name))
      .toSorted((a, b) => a.start - b.start || a.end - b.end)
      .reduceRight(
        (result, edit) => result.slice(0, edit.start + shift) + edit.text + result.slice(edit.end + shift),
        text,
      );
  });
}

export const applyFix = (files: Files, fix: Fix) => edited(files, fix.edits);

/** Every module rule runs, so that a case also shows that the others keep quiet. Hints count only for `rule`. */
export function findingsIn(files: Files | string, rule = ''): Finding[] {
  const chosen = moduleRules.filter(({ id, offByDefault }) => id === rule || !offByDefault);
  return checkModule(moduleOf(files), chosen).filter(
    (finding) => finding.rule === rule || /error|warning/.test(finding.severity),
  );
}

/** Tests for one rule. In a case, «guillemets» mark exactly where its findings are. Each also runs with CRLF. */
export function casesFor(rule: string) {
  const flags = (title: string, given: Files | string, { severity, says, fixed }: Expected = {}) =>
    it(title, () => {
      for (const lineBreak of ['\n', '\r\n']) {
        const withBreaks = (text: string) => text.replaceAll('\n', lineBreak);
        const marked = mapTexts(typeof given === 'string' ? { 'main.tf': `${given}\n` } : given, withBreaks);
        const files = mapTexts(marked, (text) => text.replace(/[«»]/g, ''));
        const findings = findingsIn(files, rule);
        const told = findings.map((finding) => `${finding.rule}: ${finding.message}`).join('\n');
        const places = new Map(findings.map(({ location }) => [`${location.file} ${location.start}`, location]));
        const marks = [...places.values()].flatMap(({ file, start, end }) =>
          start === end
            ? { file, start, end, text: '«»' }
            : [
                { file, start, end: start, text: '«' },
                { file, start: end, end, text: '»' },
              ],
        );
        assert.ok(
          findings.every((finding) => finding.rule === rule),
          told,
        );
        assert.deepEqual(edited(files, marks), marked);
        if (severity) assert.equal(findings[0].severity, severity, told);
        if (says) assert.match(findings[0].message, says);
        const fix = findings[0]?.fixes?.[0];
        if (fixed === undefined) continue;
        assert.equal(!fix, fixed === null, `fix: ${fix?.title}`);
        if (!fix) continue;
        const after = applyFix(files, fix);
        assert.ok(Object.values(after).join().includes(withBreaks(fixed!)), Object.values(after).join('\n'));
        assert.ok(findingsIn(after, rule).length < findings.length, 'the fix mends it');
      }
    });
  return { flags, passes: (title: string, given: Files | string) => flags(`passes ${title}`, given) };
}

/** A JSON template that reaches a policy. `variables` maps each name to the body of its variable block. */
export function policy(template: string, variables: Record<string, string> = {}, more = ''): Files {
  const names = Object.keys(variables);
  const declarations = names.map((name) => `variable "${name}" {\n${variables[name].replaceAll('; ', '\n')}\n}\n`);
  const passed = names.map((name) => `${name} = var.${name}`).join(', ');
  return {
    'main.tf': `${declarations.join('')}resource "aws_iam_policy" "p" {\n${more}\n  policy = templatefile("\${path.module}/p.tftpl", { ${passed} })\n}\n`,
    'p.tftpl': `${template}\n`,
  };
}

/** A heredoc given to an argument, as in `heredoc('aws_iam_role.policy', '{}')`. */
export function heredoc(argument: string, text: string, before = ''): string {
  const [type, name] = argument.split('.');
  return `${before}\nresource "${type}" "x" {\n  ${name} = <<-EOT\n${text.replace(/^/gm, '    ')}\n  EOT\n}`;
}
