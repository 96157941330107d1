import assert from 'node:assert/strict';
import * as fs from 'node:fs';
import path from 'node:path';
import { Files as Snapshots } from '../../src/analysis/files.ts';
import type { Finding } from '../../src/rules/finding.ts';
import { checkFile, checkModule } from '../../src/rules/registry.ts';
import { valueRules } from '../../src/rules/value-rules.ts';
import { scratch } from './scratch.ts';

export type Files = Record<string, string>;

const types = {
  names: 'list(string)',
  ports: 'list(number)',
  tags: 'map(string)',
  label: 'string',
  size: 'number',
  enabled: 'bool',
  anything: 'any',
  server: 'object({ host = string, timeout = optional(number, 30) })',
};

/** A module with a variable of each kind. Its plan prints the values that are set. */
export const module =
  Object.entries(types)
    .map(([name, type]) => `variable "${name}" {\n  type = ${type}\n  default = null\n}\n`)
    .join('') +
  `output "values" {
  value = base64encode(jsonencode({ for k, v in { ${Object.keys(types).map((name) => `${name} = var.${name}`)} } : k => v if v != null }))
}\n`;

/** The values in the last plan of some output, or nothing if Terraform reported an error. */
export function plannedValues(output: string) {
  const encoded = [...output.matchAll(/values\S* += "([\w+/=]+)"/g)].at(-1)?.[1];
  return encoded && !/Error:/.test(output) ? JSON.parse(Buffer.from(encoded, 'base64').toString()) : undefined;
}

export function workspaceOf() {
  return new Snapshots(fs).snapshot().workspace;
}

/** A repository with these files, and with `module` at its top unless there is other configuration. */
export function repository(files: Files) {
  const hasModule = Object.keys(files).some((name) => name.endsWith('.tf'));
  return scratch({ '.git/HEAD': '', ...(!hasModule && { 'main.tf': module }), ...files });
}

/** The value rules' errors and warnings, each with the text that it marks. */
export async function checkValues(files: Files, severities = ['error', 'warning']) {
  const root = repository(files);
  const workspace = workspaceOf();
  const found: Finding[] = [];
  for (const file of Object.keys(files).map((name) => path.join(root, name))) {
    found.push(
      ...(file.endsWith('.tf')
        ? checkModule(workspace.module(path.dirname(file)), valueRules)
        : await checkFile(file, workspace, valueRules)),
    );
  }
  const distinct = new Map(found.map((finding) => [JSON.stringify([finding.rule, finding.location]), finding]));
  const findings = [...distinct.values()]
    .filter(({ severity }) => severities.includes(severity))
    .map((finding) => ({
      ...finding,
      marked: fs.readFileSync(finding.location.file, 'utf8').slice(finding.location.start, finding.location.end),
    }));
  const edits = findings[0]?.fixes?.[0]?.edits.toSorted((a, b) => b.start - a.start);
  const fixed = edits && { ...files };
  for (const { file, start, end, text } of edits ?? []) {
    const name = path.relative(root, file).replaceAll('\\', '/');
    fixed[name] = fixed[name].slice(0, start) + text + fixed[name].slice(end);
  }
  return { findings, fixed, root };
}

/** A script, the rule that it breaks (`ok` for none), and the values that it means to give, when there is a fix. */
export type Case = [script: string | Files, rule: string, meant?: object];

/**
 * Tests each case's verdict and fix against real Terraform. `run` runs the script in each folder, and gives what each
 * printed.
 */
export function testCases(
  cases: Case[],
  filesOf: (script: string) => Files,
  run: (folders: string[]) => Promise<string[]>,
) {
  const results = [];
  before(async () => {
    for (const [script] of cases) {
      const { findings, fixed, root } = await checkValues(typeof script === 'string' ? filesOf(script) : script);
      results.push({ findings, fixed, root, after: fixed && (await checkValues(fixed)) });
    }
    const folders = results.flatMap(({ root, after }) => (after ? [root, after.root] : [root]));
    const outputs = await run(folders);
    for (const result of results) {
      [result.output, result.fixedOutput] = [result.root, result.after?.root].map(
        (folder) => outputs[folders.indexOf(folder)],
      );
    }
  });
  for (const [index, [script, rule, meant]] of cases.entries()) {
    const title = (typeof script === 'string' ? script : Object.values(script)[0]).replace(/\s+/g, ' ');
    it(`${rule}: ${title}`, () => {
      const { findings, fixed, after, output, fixedOutput } = results[index];
      const rules = [...new Set(findings.map((finding) => finding.rule))];
      assert.deepEqual(
        rules,
        rule === 'ok' ? [] : [`value-${rule}`],
        findings.map(({ message }) => message).join('\n'),
      );
      if (rule === 'ok') return assert.deepEqual(plannedValues(output), meant ?? plannedValues(output) ?? {}, output);
      assert.match(output, /Error|values/);
      if (!meant) return assert.equal(plannedValues(output), undefined);
      assert.notDeepEqual(plannedValues(output), meant);
      assert.ok(fixed, `no fix for: ${findings[0].message}`);
      assert.deepEqual(plannedValues(fixedOutput), meant, `${Object.values(fixed)[0]}\n${fixedOutput}`);
      assert.deepEqual(after.findings, []);
    });
  }
}

/** Runs a job for each folder in turn. */
export const each = (job: (folder: string) => Promise<string>) => async (folders: string[]) => {
  const outputs = [];
  for (const folder of folders) outputs.push(await job(folder));
  return outputs;
};

/** Asserts that the one finding has this rule, marks this text and says this. Gives the files after its fix. */
export async function flags(files: Files, rule: string, marked: string, message: RegExp) {
  const { findings, fixed } = await checkValues(files);
  assert.deepEqual(
    findings.map((finding) => [finding.rule, finding.marked]),
    [[rule, marked]],
  );
  assert.match(findings[0].message, message);
  if (fixed) await passes(fixed);
  return fixed;
}

export async function passes(files: Files) {
  assert.deepEqual(
    (await checkValues(files)).findings.map(({ message }) => message),
    [],
  );
}

/** A root module that calls `module` with these arguments. */
export const calling = (args: string, rest = '') => ({
  'main.tf': `module "m" {\n  source = "./m"\n  ${args}\n}\n${rest}`,
  'm/main.tf': module,
});

/** A Terragrunt unit that gives `module`, or another, these inputs. */
export const unit = (inputs: string, rest = '', target = module) => ({
  'live/terragrunt.hcl': `terraform {\n  source = "\${get_repo_root()}//m"\n}\ninputs = {\n  ${inputs}\n}\n${rest}`,
  'm/main.tf': target,
});
