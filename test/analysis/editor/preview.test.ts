import assert from 'node:assert/strict';
import { caller, cursorIn, variables } from './cursor.ts';

async function preview(files) {
  const { analyzer, at } = await cursorIn(files);
  return analyzer.preview(...at)?.text;
}

describe('preview', () => {
  const template = '${net.name} %{ for s in net.subnets }${s.cidr},%{ if s.public }!%{ endif }%{ endfor } ${role}';

  it('fills in defaults and tfvars, and shows stand-ins for the rest', async () => {
    const files = { 'main.tf': caller, 't/a.json.tftpl': `‸${template}` };
    assert.equal(await preview(files), 'main 10.0.0.0/24,10.0.1.0/24, role/‹aws_iam_role.x.name›');
    const tfvars = 'net = { name = "prod", subnets = [{ cidr = "c", public = true }] }';
    assert.equal(await preview({ ...files, 'terraform.tfvars': tfvars }), 'prod c,! role/‹aws_iam_role.x.name›');
  });

  it('shows a directive that it cannot decide, and hides secrets', async () => {
    const text = '‸%{ for z in zones ~} ${z}%{ endfor }%{ if token != "" }${token}%{ else }-%{ endif }';
    assert.equal(
      await preview({ 'main.tf': caller, 't/a.json.tftpl': text }),
      '‹for z in zones›‹z›‹endfor›‹if token != ""›‹token›‹else›-‹endif›',
    );
  });

  it('renders from the call', async () => {
    const files = { 'main.tf': caller.replace('out', 'o‸ut'), 't/a.json.tftpl': 'a ${net.name}' };
    assert.equal(await preview(files), 'a main');
  });

  it('renders a heredoc for the first instance', async () => {
    const code = 'resource "a" "b" {\n count = 2\n p = <<-E\n  ‸{"${var.net.name}": ${count.index}}\n  E\n}';
    assert.equal(await preview({ 'variables.tf': variables, 'main.tf': code }), '{"main": 0}\n');
  });

  it('renders a template that nothing calls, but not any other place', async () => {
    assert.equal(await preview({ 'a.tftpl': '‸${a} ${1 + 1}' }), '‹a› 2');
    assert.equal(await preview({ 'main.tf': '‸locals {}' }), undefined);
  });
});
