import assert from 'node:assert/strict';
import { chmodSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import which from 'which';
import { Debugging, endSessions } from '../support/debugging.ts';
import { configuration, copyOf, edit, frameworkProvider, probeProvider, sdkProvider } from '../support/providers.ts';
import { scratch } from '../support/scratch.ts';

/** An environment in which only these programs can be found. */
function only(...programs: string[]) {
  const PATH = scratch();
  for (const program of programs) symlinkSync(which.sync(program), path.join(PATH, program));
  return { PATH, GOBIN: PATH, GOPATH: scratch() };
}

const program = (main: string) => scratch({ 'go.mod': 'module example.com/tool\n\ngo 1.25\n', 'main.go': main });

describe('a launch that fails', () => {
  afterEach(endSessions);

  async function fails(args: object, message: RegExp, env = {}) {
    const session = new Debugging(env);
    await assert.rejects(
      session.launch({ provider: sdkProvider, config: configuration('dash', ''), ...args }),
      message,
    );
    await session.next('terminated');
    assert.deepEqual(session.all('terradelve/ready'), []);
    assert.deepEqual(
      session.all('output').filter(({ category }) => category === 'important'),
      [],
    );
    return session;
  }

  it('names a missing Go', () => fails({}, /Go was not found.*go\.dev/, only('terraform')));
  it('names a missing Delve', () =>
    fails({}, /Delve was not found.*go install github\.com\/go-delve/, only('go', 'terraform')));
  it('names a missing Terraform', () => fails({}, /Terraform or OpenTofu was not found.*"cli"/, only('go', 'dlv')));

  it('names a Delve that does not fit Go, and the one that does', async () => {
    const fitting = /go(1\.\d+)/.exec(execaSync('go', ['version']).stdout)[1];
    for (const [version, verdict] of [
      ['1.24.2', 'new'],
      ['1.99.0', 'old'],
    ]) {
      const dlv = path.join(scratch({ dlv: `#!/bin/sh\necho "Delve Debugger"; echo "Version: ${version}"\n` }), 'dlv');
      chmodSync(dlv, 0o755);
      await fails({ dlv }, new RegExp(`too ${verdict} for Delve ${version}.*go install \\S+@v${fitting}\\. .*"dlv"`));
    }
  });

  it('names a compile error', async () => {
    const provider = copyOf(sdkProvider);
    edit(path.join(provider, 'main.go'), 'provider.New', 'provider.Old');
    const session = await fails({ provider }, /does not compile: main\.go:11:\d+: undefined: provider\.Old/);
    assert.equal(session.all('terradelve/built')[0].errors[0].line, 11);
    assert.match(session.console, /^# /);
  });

  it('names a folder with no main package', async () => {
    await fails({ provider: program('package library\n') }, /no main package in .*"provider"/);
    await fails({ provider: scratch() }, /not in a Go module/);
    await fails({ provider: path.join(scratch(), 'gone') }, /no folder/);
  });

  it('does not run a program that is not a provider', () =>
    fails({ provider: program('package main\n\nfunc main() { panic("ran") }\n') }, /is not a Terraform provider/));

  it('quotes a provider that exits at start', () =>
    fails({ provider: probeProvider, env: { PROBE_EXIT: '1' } }, /exited at start with status 1.*no licence file/));

  it("says that the provider's own debug flag is not needed", () =>
    fails({ provider: frameworkProvider, args: ['-debug'] }, /needs no debug flag/));

  it('names a configuration that does not use the provider', () =>
    fails(
      { config: scratch({ 'main.tf': 'resource "aws_vpc" "a" {}' }) },
      /does not use the provider sdk-provider; it uses hashicorp\/aws/,
    ));

  it('refuses a client that counts from 0 or sends URIs', async () => {
    for (const habit of [{ linesStartAt1: false }, { columnsStartAt1: false }, { pathFormat: 'uri' }])
      await assert.rejects(new Debugging().request('initialize', habit), /counts lines and columns from 1/);
  });

  it('names a wrong argument', async () => {
    await fails({ command: 'plan' }, /"command" .* a list of strings/);
    await fails({ cli: ['tofu'] }, /"cli" .* a string/);
    await fails({ env: 'A=1' }, /"env" .* an object/);
    await fails({ config: '/no/such/folder' }, /"config" .* a folder/);
    await fails({ envFile: '/no/such/file' }, /"envFile" .* can be read/);
    await fails({ address: 'a b' }, /"address" .* source address/);
  });

  it("fails one command, not the session, when the provider exits in that command's environment", async () => {
    const session = await Debugging.launch({
      provider: probeProvider,
      config: configuration('probe', 'data "probe_process" "a" {}'),
    });
    const { all } = await session.run('terraform', ['plan', '-no-color'], { env: { PROBE_EXIT: '1' } });
    assert.match(all.replace(/\s+/g, ' '), /exited at start.*no licence file/);
    assert.equal((await session.run('terraform', ['plan'])).exitCode, 0);
  });
});
