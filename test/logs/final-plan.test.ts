import assert from 'node:assert/strict';
import { scratch } from '../support/scratch.ts';
import { disguises, explained } from './explained.ts';
import { mustRun, requireDash, run } from './terraform.ts';

// Every team's provider lowercases its label. The bystander changes the very same values as the culprit.
const files = {
  'main.tf': `${requireDash}
resource "dash_team" "bystander" { label = "Payments" }
resource "dash_team" "a" { label = "Payments" }
resource "dash_team" "quiet" { label = "quiet" }
resource "dash_team" "many" {
  for_each = toset(["x", "y"])
  label    = "Same"
}
resource "dash_team" "listed" {
  count = 2
  label = "Team\${count.index}"
}
variable "secret" {
  default   = "Hunter2"
  sensitive = true
}
resource "dash_team" "hidden" { label = var.secret }
resource "dash_dashboard" "hidden" { config_json = jsonencode({ key = var.secret, version = 1 }) }

locals {
  never = false
  teams = { main = { label = dash_team.a.label, other = dash_team.bystander.label } }
  rows  = flatten([for team in dash_team.listed : [{ title = team.label, tier = dash_team.bystander.tier }]])
}
module "site" {
  source   = "./site"
  for_each = local.teams
  team     = each.value
}
resource "dash_folder" "keyed" {
  for_each = toset(["x", "y"])
  title    = dash_team.many[each.key].label
}
locals { sites = { one = { team = "x" } } }
resource "dash_folder" "by_value" {
  for_each = toset(["y"])
  title    = dash_team.many[each.value].label
}
resource "dash_folder" "by_field" {
  for_each = local.sites
  title    = dash_team.many[each.value.team].label
}
resource "terraform_data" "relay" { input = var.secret }
resource "dash_dashboard" "relayed" { config_json = jsonencode({ key = terraform_data.relay.input, version = 1 }) }
resource "dash_folder" "flat" { title = "of-\${local.rows[1].title}" }
resource "dash_folder" "hashed" { title = md5(dash_team.a.label) }
resource "dash_folder" "both" { title = md5("\${dash_team.a.label}\${dash_team.listed[0].label}") }
resource "dash_team" "json" { label = "{\\"Title\\": 1}" }
resource "dash_dashboard" "rewritten" { config_json = dash_team.json.label }
resource "dash_folder" "chosen" { title = local.never ? dash_team.listed[0].label : dash_team.a.label }
resource "dash_folder" "secret" { title = dash_team.hidden.label }
`,
  'site/main.tf': `${requireDash}
variable "team" {}
resource "dash_folder" "b" { title = var.team.label }
`,
};
const blamed = 'module.site["main"].dash_folder.b';

async function failedApply(cli: string, args: string[], env = {}) {
  const folder = scratch(files);
  await mustRun(cli, folder, ['get']);
  return { folder, log: (await run(cli, folder, ['apply', '-auto-approve', ...args], env)).all };
}
const culprits = (findings) =>
  Object.fromEntries(
    findings.filter(({ kind }) => kind === 'inconsistent-plan').map(({ resource, culprit }) => [resource, culprit]),
  );

const expected = {
  [blamed]: 'dash_team.a',
  'dash_folder.keyed["x"]': 'dash_team.many["x"]',
  'dash_folder.keyed["y"]': 'dash_team.many["y"]',
  'dash_folder.by_value["y"]': 'dash_team.many["y"]',
  'dash_folder.by_field["one"]': 'dash_team.many["x"]',
  'dash_folder.flat': 'dash_team.listed[1]',
  'dash_folder.hashed': 'dash_team.a',
  'dash_dashboard.rewritten': 'dash_team.json',
  'dash_folder.chosen': 'dash_team.a',
  'dash_folder.both': undefined,
  'dash_folder.secret': 'dash_team.hidden',
};

for (const cli of ['terraform', 'tofu']) {
  describe(`an inconsistent final plan, from ${cli}`, () => {
    let folder, log, findings;
    const about = (resource, kind = 'inconsistent-plan') =>
      findings.find((finding) => finding.resource === resource && finding.kind === kind);
    before(async () => {
      ({ folder, log } = await failedApply(cli, [], { TF_LOG: 'warn' }));
      findings = await explained(log, folder);
    });

    it('names the culprit and not the bystander, in every form of the log', async () => {
      for (const [name, disguise] of Object.entries(disguises)) {
        assert.deepEqual(culprits(await explained(disguise(log), folder)), expected, name);
      }
    });

    it('names no other culprit, wherever the log is cut off', async () => {
      for (let end = log.indexOf('Error: '); end < log.length; end += 211) {
        for (const [resource, culprit] of Object.entries(culprits(await explained(log.slice(0, end), folder))))
          assert.equal(culprit ?? expected[resource], expected[resource], `${resource}, cut at ${end}`);
      }
    });

    it('gives the attribute, both values and the path', () => {
      const { message, texts, line } = about(blamed);
      assert.match(message, /label: "Payments" became "payments"/);
      assert.ok(
        message.includes(
          `dash_team.a.label → local.teams → each.value → module.site["main"].var.team → ${blamed}.title.`,
        ),
        message,
      );
      assert.doesNotMatch(message, /bystander/);
      assert.equal(texts[0], 'label');
      assert.match(log.split('\n')[line - 1], /Provider produced inconsistent final plan/);
    });

    it('lists both where two changes could be the cause', () => {
      assert.deepEqual(about('dash_folder.both').suspects.sort(), ['dash_team.a.label', 'dash_team.listed[0].label']);
    });

    it('repeats no sensitive value, although the log holds it', () => {
      assert.match(log, /Hunter2/);
      assert.doesNotMatch(JSON.stringify(findings), /hunter2/i);
    });

    it('sorts the tolerated changes, once for each resource', () => {
      assert.equal(findings.filter(({ kind }) => kind === 'legacy-sdk').length, 12);
      assert.match(
        about('dash_team.a', 'legacy-sdk').message,
        /changed a value that something else uses.*Harmless.*: tier/,
      );
      assert.equal(about('dash_team.a', 'legacy-sdk').severity, 'warning');
      assert.match(
        about('dash_team.bystander', 'legacy-sdk').message,
        /^Nothing to do.*nothing in the configuration uses it/,
      );
      assert.match(about('dash_team.quiet', 'legacy-sdk').message, /^Nothing to do/);
    });

    it('names a culprit without the configuration only where the values single it out', async () => {
      assert.deepEqual(culprits(await explained(log))[blamed], undefined);
      const alone = log.replaceAll(/value for dash_team.bystander/g, 'something else');
      assert.equal(culprits(await explained(alone))[blamed], 'dash_team.a');
    });

    it('does not fall back on the bystander when the culprit is not in the log', async () => {
      const [finding] = (await explained(log.replaceAll('value for dash_team.a,', 'something else'), folder)).filter(
        ({ resource }) => resource === blamed,
      );
      assert.equal(finding.culprit, undefined);
      assert.match(finding.message, /shows no such change to what it is made from \(dash_team.a.label\)/);
    });

    it('reads JSON output and a JSON trace log', async () => {
      const json = await failedApply(cli, ['-json'], { TF_LOG: 'json' });
      assert.deepEqual(culprits(await explained(json.log, json.folder)), expected);
    });

    it('lists suspects, and the command for a log, when there is none', async () => {
      const quiet = await failedApply(cli, ['-no-color']);
      const finding = (await explained(quiet.log, quiet.folder)).find(({ resource }) => resource === blamed);
      assert.equal(finding.culprit, undefined);
      assert.deepEqual(finding.suspects, ['dash_team.a.label']);
      assert.match(finding.message, /TF_LOG=WARN/);
    });
  });
}
