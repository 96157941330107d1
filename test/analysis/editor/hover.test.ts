import assert from 'node:assert/strict';
import { caller, cursorIn, variables } from './cursor.ts';

async function hover(files) {
  const { analyzer, at } = await cursorIn(files);
  return (await analyzer.hover(...at))?.markdown;
}
const inModule = (code) => hover({ 'variables.tf': variables, 'main.tf': code });

describe('hover', () => {
  it('shows the type and value at any depth', async () => {
    const shown = await inModule('locals { a = var.net.subnets[1].ci‸dr }');
    assert.match(shown, /var\.net\.subnets\[1\]\.cidr: string\n.*"10\.0\.1\.0\/24"/s);
    assert.match(await inModule('locals { a = var.net.sub‸nets[1] }'), /subnets: list\(object\(\{\n {2}cidr = string/);
  });

  it('follows locals, loops, each and dynamic blocks', async () => {
    assert.match(await inModule('locals { a = [for s in var.net.subnets : s.pub‸lic] }'), /s\.public: bool/);
    assert.match(await inModule('locals { a = [for s‸ in var.zones : s] }'), /s: string/);
    assert.match(await inModule('locals { a‸ = var.zones }'), /a: list\(string\)/);
    const each =
      'resource "a" "b" {\n for_each = { for s in var.net.subnets : s.cidr => s }\n x = each.value.pub‸lic\n}';
    assert.match(await inModule(each), /each\.value\.public: bool/);
    const dynamic =
      'resource "a" "b" {\n dynamic "s" {\n for_each = var.net.subnets\n content { x = s.value.c‸idr }\n }\n}';
    assert.match(await inModule(dynamic), /s\.value\.cidr: string/);
  });

  it('says nothing of what it does not know', async () => {
    assert.equal(await inModule('locals { a = aws_vpc.x.ta‸gs }'), undefined);
  });

  it('shows declared types in a variable file and a module call', async () => {
    const tfvars = (text) => hover({ 'variables.tf': variables, 'env/prod.tfvars': text });
    assert.match(await tfvars('net = { subnets = [{ pub‸lic = true }] }'), /public: optional\(bool\)/);
    assert.match(await tfvars('n‸et = {}'), /net: object.*The \\\*network\\\*/s);
    const call = 'module "m" {\n source = "./m"\n net = { na‸me = "a" }\n}';
    assert.match(await hover({ 'm/variables.tf': variables, 'main.tf': call }), /name: string/);
  });

  it("shows a template variable's type, value and caller", async () => {
    const shown = await hover({ 'main.tf': caller, 't/a.json.tftpl': '"${n‸et.name}"' });
    assert.match(shown, /net: object.*name = "main".*main\.tf:18/s);
  });

  it('never shows a sensitive value', async () => {
    assert.doesNotMatch(await hover({ 'main.tf': caller, 't/a.json.tftpl': '"${to‸ken}"' }), /hunter2/);
    assert.doesNotMatch(await inModule('locals { a‸ = "x${var.token}" }'), /hunter2/);
  });

  it('names the template behind a path, and the variables that it uses', async () => {
    const shown = await hover({ 'main.tf': caller.replace('t/a', 't/‸a'), 't/a.json.tftpl': '${net.name} ${role}' });
    assert.equal(shown, 'Renders t/a.json.tftpl, which uses net, role.');
  });

  it('names the reference that leaves JSON unknown until apply', async () => {
    const policy = (value) =>
      `resource "aws_s3_bucket" "b" {}\nresource "aws_iam_policy" "p" {\n pol‸icy = jsonencode([${value}])\n}`;
    assert.match(await inModule(policy('aws_s3_bucket.b.arn')), /aws_s3_bucket\.b\.arn may be known only after apply/);
    assert.equal(await inModule(policy('var.zones')), undefined);
  });

  it('keeps backticks in a value inside its code block', async () => {
    assert.match(await inModule('locals { a‸ = "```[x](y)" }'), /````terradelve-hcl\n"```\[x\]\(y\)"\n````/);
  });
});
