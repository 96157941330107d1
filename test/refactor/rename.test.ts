import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { missingMoves } from '../../src/refactor/missing-moved.ts';
import { prepareRename, rename } from '../../src/refactor/rename/rename.ts';
import { diskWorkspace } from '../logs/explained.ts';
import { apply, mustRun, plannedChanges } from '../logs/terraform.ts';
import { scratch, writeFiles } from '../support/scratch.ts';

const read = (folder: string, name: string) => readFileSync(path.join(folder, name), 'utf8');

function applyEdits(edits) {
  for (const { file, start, end, text } of edits.toSorted((a, b) => b.start - a.start)) {
    const before = readFileSync(file, 'utf8');
    writeFileSync(file, before.slice(0, start) + text + before.slice(end));
  }
}

/** Renames at the `|` in `near`, and gives the refusal if there is one. */
function renameAt(folder: string, name: string, near: string, newName: string) {
  const at = read(folder, name).indexOf(near.replace('|', ''));
  assert.notEqual(at, -1, near);
  const result = rename(
    diskWorkspace(),
    path.join(folder, name),
    at + near.indexOf('|'),
    newName,
    () => [folder],
    () => [folder],
  );
  if ('refusal' in result) return result.refusal;
  applyEdits(result.edits);
}

const project = {
  'main.tf': `variable "size" {}
variable "zone" {}
locals {
  label  = "size \${var.size} in \${var.zone}"
  shadow = [for local in [{ label = 1 }] : local.label]
  apps   = module.app
}
resource "terraform_data" "one" { input = local.label } # trailing
resource "terraform_data" "keyed" {
  for_each   = toset(["x"])
  input      = <<-EOT
    %{for n in [1]}\${terraform_data.one.output}%{endfor} terraform_data.one
  EOT
  depends_on = [terraform_data.one]
  lifecycle { replace_triggered_by = [terraform_data.one.id] }
}
moved {
  from = terraform_data.keyed[0]
  to   = terraform_data.keyed["x"]
}
module "app" {
  source = "./app"
  count  = 2
  name   = "app\${count.index}"
}
resource "terraform_data" "user" {
  input = [
    module.app[0].result, module.app[*].result, local.apps[1]["result"], [for app in local.apps : app.result],
    lookup(module.app[0], "result"), { result = 1 }.result, data.terraform_remote_state.peer.backend,
  ]
}
data "terraform_remote_state" "peer" {
  backend = "local"
  config  = { path = "peer.tfstate" }
}
output "all" { value = terraform_data.keyed["x"].output }
`,
  'override.tf': 'resource "terraform_data" "one" { triggers_replace = 1 }\r\n',
  'extra.tf.json': '{"resource": {"terraform_data": {"json": {"input": "${terraform_data.one.id} ${var.size}"}}}}',
  'terraform.tfvars': 'size = 1\n',
  'zone.auto.tfvars.json': '{"zone": "a"}',
  'env/prod.tfvars': 'size = 9\n',
  'peer.tfstate': '{"version": 4, "serial": 1, "lineage": "x", "outputs": {}, "resources": []}',
  'tests/main.tftest.hcl':
    'run "a" {\n  variables { size = 2 }\n  assert {\n    condition = output.all != terraform_data.one.id\n    error_message = "x"\n  }\n}\n',
  'app/main.tf':
    'variable "name" {}\nresource "terraform_data" "inner" { input = var.name }\noutput "result" { value = terraform_data.inner.output }\n',
};

describe('rename', () => {
  for (const cli of ['terraform', 'tofu']) {
    it(`leaves ${cli} nothing to add or destroy, after each kind`, async () => {
      const folder = scratch(project);
      await apply(cli, folder);
      const steps = [
        [
          ['main.tf', '"o|ne"', 'first'],
          ['main.tf', 'terraform_data.ke|yed["x"].output', 'each'],
          ['extra.tf.json', '"js|on"', 'coded'],
        ],
        [
          ['main.tf', 'module.a|pp[0]', 'service'],
          ['app/main.tf', '"in|ner"', 'core'],
        ],
        [
          ['terraform.tfvars', 's|ize', 'scale'],
          ['main.tf', 'var.z|one', 'area'],
          ['main.tf', 'l|abel  =', 'title'],
          ['main.tf', '"p|eer"', 'other'],
          ['main.tf', 'n|ame   =', 'id'],
          ['app/main.tf', '"r|esult"', 'answer'],
          ['main.tf', 'output "a|ll"', 'everything'],
        ],
        // A chain, then back to a former name, with nothing applied in between.
        [
          ['main.tf', '"f|irst"', 'second'],
          ['main.tf', '"s|econd"', 'third'],
        ],
        [['main.tf', '"t|hird"', 'one']],
      ];
      for (const renames of steps) {
        for (const [file, near, name] of renames) assert.equal(renameAt(folder, file, near, name), undefined);
        assert.deepEqual(await plannedChanges(cli, folder), [], JSON.stringify(renames));
      }
      assert.equal(read(folder, 'env/prod.tfvars'), 'scale = 9\n');
      assert.match(
        read(folder, 'main.tf'),
        /local\.label\][^]*endfor\} terraform_data\.one\n[^]*\{ result = 1 \}\.result/,
      );
      assert.match(await mustRun(cli, folder, ['test', '-no-color']), /1 passed/);
    });
  }

  it("renames a template's variable with the keys that pass it, from either side", async () => {
    const folder = scratch({
      'main.tf': `resource "terraform_data" "a" {
  for_each = toset(["a", "b"])
  input    = templatefile("\${path.module}/t/\${each.key}.tftpl", { host = "h", "port" = 1 })
}
`,
      't/a.tftpl': '${host}:${port} host',
      't/b.tftpl': '%{for host in [host]}${host}%{endfor}',
    });
    await apply('terraform', folder);
    assert.match(renameAt(folder, 't/a.tftpl', '{h|ost', 'port'), /port is taken/);
    assert.equal(renameAt(folder, 't/a.tftpl', '{h|ost', 'server'), undefined);
    assert.equal(renameAt(folder, 'main.tf', '"p|ort', 'number'), undefined);
    assert.equal(
      read(folder, 't/a.tftpl') + read(folder, 't/b.tftpl'),
      '${server}:${number} host%{for host in [server]}${host}%{endfor}',
    );
    assert.deepEqual(await plannedChanges('terraform', folder), []);
    writeFiles(folder, {
      'more.tf': 'variable "v" {}\nlocals { x = templatefile("${path.module}/t/a.tftpl", var.v) }\n',
    });
    assert.match(renameAt(folder, 't/a.tftpl', '{s|erver', 'host'), /more.tf does not write out the key/);
  });

  it('follows an output through functions and into templates, and refuses where a type names it', async () => {
    const folder = scratch({
      'main.tf': `module "app" {
  source = "./app"
  count  = 1
}
resource "terraform_data" "a" {
  input = [
    zipmap(["k"], module.app).k.result, chunklist(module.app, 1)[0][0].result,
    [for pair in setproduct([{ result = 0 }], module.app) : [pair[0].result, pair[1].result]],
    templatefile("\${path.module}/t.tftpl", { apps = module.app, other = { result = 2 } }),
  ]
}
`,
      't.tftpl': '%{for app in apps}${app.result}%{endfor} ${other.result}',
      'app/main.tf': 'output "result" { value = 1 }\n',
      'user/main.tf': 'variable "apps" { type = list(object({ answer = optional(number) })) }\n',
    });
    await apply('terraform', folder);
    assert.equal(renameAt(folder, 'app/main.tf', '"r|esult', 'answer'), undefined);
    assert.deepEqual(await plannedChanges('terraform', folder), []);
    writeFiles(folder, { 'user.tf': 'module "user" {\n source = "./user"\n apps = module.app\n}\n' });
    assert.match(renameAt(folder, 'app/main.tf', '"a|nswer', 'other'), /type of var.apps in module.user/);
  });

  it('goes straight back to a former name, also of a module call with moves inside it', async () => {
    const folder = scratch({
      'main.tf':
        'module "a" { source = "./m" }\nmoved {\n from = module.a.terraform_data.old\n to = module.a.terraform_data.x\n}\n',
      'm/main.tf': 'resource "terraform_data" "x" {}\n',
    });
    await apply('terraform', folder);
    assert.equal(renameAt(folder, 'main.tf', '"|a"', 'b'), undefined);
    await apply('terraform', folder);
    assert.equal(renameAt(folder, 'main.tf', '"|b"', 'a'), undefined);
    assert.deepEqual(await plannedChanges('terraform', folder), []);
  });

  it('says where a variable is still set by its old name', () => {
    const folder = scratch({
      '.git/HEAD': '',
      '.github/workflows/ci.yml': 'env:\n  TF_VAR_size: 1\n  TF_VAR_size_max: 2\n',
      'run.sh': "tofu plan -var 'size=1'\nsize=2\n",
      'live/terragrunt.hcl': 'inputs = {\n  size = 1\n}\n',
      'envs/prod.tfvars': 'size = 1\n',
      'app/main.tf': 'variable "size" {}\nvariable "alone" {}\n',
      'app/env/dev.tfvars': 'size = 1\n',
      'other/main.tf': 'variable "size" {}\n',
      'other/terraform.tfvars': 'size = 1\n',
    });
    const notice = (at) =>
      rename(
        diskWorkspace(),
        path.join(folder, 'app/main.tf'),
        at,
        'scale',
        () => [],
        () => [],
      ).notice;
    assert.deepEqual(
      notice(11)
        .match(/[\w./]+:\d/g)
        .sort(),
      ['.github/workflows/ci.yml:2', 'envs/prod.tfvars:1', 'live/terragrunt.hcl:2', 'run.sh:1'],
    );
    assert.equal(notice(31), undefined);
  });

  it('follows import and removed blocks into a module, and keeps line endings', () => {
    const folder = scratch({
      'main.tf':
        'module "m" { source = "./m" }\r\nimport {\r\n  to = module.m.a_b.c["k"]\r\n  id = "1"\r\n}\r\nremoved { from = module.m.a_b.gone }\r\n',
      'm/main.tf': 'resource "a_b" "c" {}',
      'm/moved.tf': '',
    });
    renameAt(folder, 'm/main.tf', '"|c"', 'd');
    renameAt(folder, 'main.tf', '"|m"', 'n');
    assert.equal(read(folder, 'm/moved.tf'), 'moved {\n  from = a_b.c\n  to   = a_b.d\n}\n');
    assert.equal(
      read(folder, 'main.tf'),
      'module "n" { source = "./m" }\r\n\r\nmoved {\r\n  from = module.m\r\n  to   = module.n\r\n}\r\nimport {\r\n  to = module.n.a_b.d["k"]\r\n  id = "1"\r\n}\r\nremoved { from = module.n.a_b.gone }\r\n',
    );
  });

  it('refuses a name that is taken or invalid, and a module that it cannot read whole', () => {
    const text =
      'resource "a_b" "c" {}\nresource "a_b" "d" {}\nvariable "v" {}\nmoved {\n from = a_b.old\n to = a_b.d\n}\nremoved { from = a_b.gone }\n';
    const folder = scratch({ 'main.tf': text });
    assert.match(renameAt(folder, 'main.tf', '"|c"', 'd'), /a_b.d is taken/);
    assert.match(renameAt(folder, 'main.tf', '"|c"', 'old'), /moves a_b.old to a_b.d/);
    assert.match(renameAt(folder, 'main.tf', '"|c"', 'gone'), /removed block/);
    assert.match(renameAt(folder, 'main.tf', '"|c"', '1 x'), /starts with a letter/);
    assert.match(renameAt(folder, 'main.tf', '"|v"', 'count'), /reserves/);
    assert.equal(prepareRename(diskWorkspace(), path.join(folder, 'main.tf'), text.indexOf('a_b')), undefined);
    writeFiles(folder, { 'other.tf': 'locals { x = [a_b.c.id, }\n' });
    assert.match(renameAt(folder, 'main.tf', '"|c"', 'e'), /syntax error in other.tf/);
    assert.equal(read(folder, 'main.tf'), text);
  });
});

describe('a rename by hand', () => {
  const block = (name: string, body: string) => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
  const offers = (before: string, folder: string) =>
    missingMoves(diskWorkspace().module(folder), diskWorkspace().module(scratch({ 'old.tf': before })));
  const count = (before: string, after: string) => offers(before, scratch({ 'main.tf': after })).length;

  it('is offered the moved blocks that leave nothing to add or destroy', async () => {
    const config = (a, b, m) =>
      block(a, 'input = 1') + block(b, `input = terraform_data.${a}.id`) + `module "${m}" { source = "./m" }\n`;
    const folder = scratch({ 'main.tf': config('a', 'b', 'm'), 'm/main.tf': block('x', '') });
    await apply('terraform', folder);
    writeFiles(folder, { 'main.tf': config('c', 'd', 'n') });
    applyEdits(offers(config('a', 'b', 'm'), folder).flatMap(({ fixes }) => fixes[0].edits));
    assert.deepEqual(await plannedChanges('terraform', folder), []);
    assert.deepEqual(offers(config('a', 'b', 'm'), folder), []);
  });

  it('is not assumed of twins, of another object, or of half-typed code', () => {
    assert.equal(count(block('a', 'x = 1') + block('b', 'x = 1'), block('c', 'x = 1') + block('d', 'x = 1')), 0);
    const body = (name, size) => `name = "${name}"\nsize = ${size}\nx = 1\ny = 1`;
    assert.equal(count(block('a', body('one', 1)), block('b', body('two', 1))), 0);
    assert.equal(count(block('a', body('one', 1)), block('b', body('one', 2))), 1);
    assert.equal(count(block('a', 'x = 1'), `${block('b', 'x = 1')}locals {`), 0);
  });
});
