// Every request of the language server and every command, at three sizes. It shows what is slow or grows too fast.
// Usage: npm run build && npx tsx bench/features.ts
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import { requirePrograms } from '../scripts/toolchain.ts';
import { generate } from './generated.ts';
import { logFile, toleratedWarning } from './logs.ts';
import { cli, medians } from './measure.ts';
import { planFile } from './plans.ts';
import { timeRequests, type Timings } from './requests.ts';

requirePrograms('git');

/** At scale 10: 20 modules, the first of 2,000 lines with half of them in one file, and a script of 20 commands. */
function repository(scale: number): string {
  const root = generate(2 * scale, [100, 100], [100 * scale, ...Array<number>(scale).fill(100)]);
  for (const name of readdirSync(root))
    appendFileSync(path.join(root, name, 'part-1.tf'), 'locals {\n  broken = jsondecode("[1, 2,]")\n}\n');
  const command = (i: number): string => `terraform -chdir=module-0 plan -var='service_0_${i}={name="app"}'\n`;
  writeFileSync(path.join(root, 'plan.sh'), Array.from({ length: 2 * scale }, (_, i) => command(i)).join(''));
  const git = (...args: string[]): unknown => execaSync('git', args, { cwd: root });
  git('init');
  git('add', '.');
  git('-c', 'user.name=a', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false', 'commit', '-m', 'Start');
  return root;
}

/** For each service of the first module's longest file, a tolerated change and the failure that it causes. */
function failureLog(module: string, bytes: number): string {
  const names = readFileSync(path.join(module, 'part-0.tf'), 'utf8').match(/(?<=^variable ")\w+/gm)!;
  const failures = names.map(
    (
      name,
    ) => `[WARN]  Provider "aws" produced an unexpected new value for aws_cloudwatch_log_group.${name}, but we are tolerating it because it is using the legacy plugin SDK.
      - .arn: was cty.StringVal("A${name}"), but now cty.StringVal("a${name}")
Error: Provider produced inconsistent final plan
When expanding the plan for aws_iam_policy.${name} to include new values learned so far during apply, provider "aws" produced an invalid new value for .policy: was cty.StringVal("A${name}"), but now cty.StringVal("a${name}").
╵
`,
  );
  const entry = '2026-03-01T10:00:00.000Z [TRACE] vertex "root": visit complete\n'.repeat(1000);
  return logFile(bytes, (i) => entry + toleratedWarning(`aws_instance.app[${i}]`, 8), failures.join(''));
}

function timeCommands(root: string, scale: number): Timings {
  const module = path.join(root, 'module-0');
  const commands = {
    ...Object.fromEntries(
      ['text', 'json', 'sarif', 'github'].map((format) => [`check --format ${format}`, ['check', '--format', format]]),
    ),
    'check one template': ['check', path.join(module, 'container.json.tftpl')],
    'check one script': ['check', 'plan.sh'],
    explain: ['explain', failureLog(module, scale * 1e6), '--config', module],
    moved: ['moved', planFile(400 * scale)],
  };
  const times = medians(5, root, ...Object.values(commands).map((args) => [process.execPath, cli, ...args]));
  return Object.fromEntries(Object.keys(commands).map((name, i) => [name, times[i]!]));
}

const table: Record<string, Timings> = {};
for (const [size, scale] of Object.entries({ small: 1, usual: 10, 'ten times': 100 })) {
  const root = repository(scale);
  for (const [feature, time] of Object.entries({ ...(await timeRequests(root)), ...timeCommands(root, scale) }))
    (table[feature] ??= {})[`${size}, ms`] = Number(time.toFixed(time < 10 ? 1 : 0));
}
console.table(table);
