import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Debugging, endSessions, untilGone } from '../support/debugging.ts';
import { configuration, copyOf, sdkProvider } from '../support/providers.ts';
import { scratch, writeFiles } from '../support/scratch.ts';
import { until } from '../support/until.ts';

const folder = 'resource "dash_folder" "a" { title = "a" }\n';

/** A session on a test whose child holds its output open. Each run notes its own process and the child's. */
async function testWithChild(waits: boolean) {
  const log = path.join(scratch(), 'log');
  const provider = writeFiles(copyOf(sdkProvider), {
    'child/child_test.go': `package child
import ("fmt"; "os"; "os/exec"; "testing")
func TestAccChild(t *testing.T) {
	child := exec.Command("sleep", "600")
	child.Stdout = os.Stdout
	child.Start()
	log, _ := os.OpenFile(${JSON.stringify(log)}, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	fmt.Fprintln(log, os.Getpid(), child.Process.Pid)
	if ${waits} { child.Wait() }
}`,
  });
  const session = new Debugging();
  await session.request('initialize');
  await session.request('launch', { provider: path.join(provider, 'child'), test: 'TestAccChild' });
  await session.request('configurationDone');
  const runs = () =>
    (existsSync(log) ? (readFileSync(log, 'utf8').match(/.+/g) ?? []) : []).map((line) =>
      line.split(' ').map((pid) => ({ pid: Number(pid) })),
    );
  await until('the test', () => runs().length);
  return { session, runs };
}

describe('restarting', () => {
  afterEach(endSessions);

  it('runs "command" once for two restarts, after the interrupted one has let go of the state', async () => {
    const slow = 'resource "terraform_data" "slow" {\n provisioner "local-exec" { command = "sleep 3" }\n}';
    const source = path.join(sdkProvider, 'internal', 'provider', 'resource_folder.go');
    const command = ['apply', '-auto-approve', '-no-color'];
    const config = configuration('dash', folder + slow);
    const session = await Debugging.launch({ provider: sdkProvider, config, command }, (it) =>
      it.breakAt(source, 'title := d.Get'),
    );
    await session.stopped();
    await Promise.all([session.request('restart'), session.request('restart')]);
    await (await session.stopped()).resume();
    await until('the apply', () => /Apply complete/.test(session.console));
    assert.doesNotMatch(session.console, /state lock/);
    assert.equal(session.all('terradelve/ready').length, 2);
  });

  it('is refused once the launch configuration or its envFile has changed', async () => {
    const envFile = path.join(scratch({ '.env': 'DASH_ACCOUNT=prod' }), '.env');
    const given = { provider: sdkProvider, config: configuration('dash', folder), envFile };
    const session = await Debugging.launch(given);
    await session.request('restart', { arguments: { ...given, __sessionId: 'any' } });
    const edited = { ...given, env: { DASH_ACCOUNT: 'staging' } };
    await assert.rejects(session.request('restart', { arguments: edited }), /has changed\. Stop the session/);
    writeFileSync(envFile, 'DASH_ACCOUNT=staging');
    await assert.rejects(session.request('restart'), /has changed/);
  });

  it('runs an acceptance test once for two restarts, and ends its children with it', async () => {
    const { session, runs } = await testWithChild(true);
    await Promise.all([session.request('restart'), session.request('restart')]);
    await untilGone(runs()[0]);
    await until('the second run', () => runs().length > 1);
    await session.end();
    await untilGone(runs().flat());
    assert.equal(runs().length, 2);
  });
});

describe('an acceptance test that leaves a child running', () => {
  afterEach(endSessions);

  it('ends its session', async () => {
    const { session, runs } = await testWithChild(false);
    await session.next('terminated').finally(() => process.kill(runs()[0][1].pid));
    assert.match(session.console, /--- PASS: TestAccChild/);
  });
});
