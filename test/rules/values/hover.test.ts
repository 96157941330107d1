import assert from 'node:assert/strict';
import path from 'node:path';
import { valueHover } from '../../../src/rules/values/hover.ts';
import { module, repository, workspaceOf } from '../../support/values.ts';

const hover = (script: string, at: string) =>
  valueHover(path.join(repository({ 'a.sh': script }), 'a.sh'), script.indexOf(at), workspaceOf());

describe('the hover on a value', () => {
  it('shows its way to the variable, and where that is declared', async () => {
    const { markdown, declaration } = await hover(String.raw`terraform plan -var "server={host=\"h\"}"`, '-var');
    assert.match(
      markdown,
      /Terraform receives: +\{host="h"\}\nvar\.server needs: +object.*\nIt becomes: +\{ host = "h", timeout = 30 \}/,
    );
    assert.equal(module.slice(declaration.start, declaration.end), 'variable "server"');
  });

  it('shows unknown text by name, and says when a value is not used', async () => {
    assert.match((await hover('terraform plan -var "label=v$TAG"', 'label')).markdown, /receives: +v\$TAG/);
    assert.match((await hover('TF_VAR_size=1 terraform plan -var size=2', 'TF_VAR')).markdown, /a later value wins/);
    assert.equal(await hover('terraform plan -var size=2', 'plan'), undefined);
  });

  it("keeps the user's text inside its code block", async () => {
    assert.match((await hover("terraform plan -var 'label=```[x](y)'", 'label')).markdown, /^````text\n[^]*\n````$/);
  });
});
