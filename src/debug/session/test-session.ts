import { TerminatedEvent } from '@vscode/debugadapter';
import { buildProvider } from '../../provider/go/build.ts';
import { findDelve } from '../../provider/go/delve.ts';
import { moduleFolderOf } from '../../provider/go/main-package.ts';
import { findCli, findGo } from '../../provider/go/tools.ts';
import { ProcessOutput } from '../../provider/process-output.ts';
import type { Debuggee, Target } from '../delve/debuggee.ts';
import { Session } from './session.ts';

/** Debugs one acceptance test. The provider runs inside the test's process, so there is no relay. */
export class TestSession extends Session {
  private target?: Target;
  private running?: Promise<Debuggee>;

  async restart(): Promise<void> {
    await this.endProcesses();
    await this.start();
  }

  async run(): Promise<void> {
    const { client, debug } = this.instruments;
    const running = (this.running = debug.connect(this.target!, this.sockets));
    try {
      const test = await running;
      new ProcessOutput(test.streams.stdout, test.streams.stderr, client.print);
      await test.load();
      await debug.run(test);
      await test.exited;
    } catch (error) {
      if (this.running === running) client.say((error as Error).message, 'important');
    }
    if (this.running === running) client.send(new TerminatedEvent());
  }

  protected async prepare(): Promise<void> {
    const { launch } = this;
    const { folder } = launch.providers[0]!;
    const moduleFolder = moduleFolderOf(folder);
    if (!moduleFolder) throw new Error(`${folder} is not in a Go module. Set "provider" to the folder of the test.`);
    const cli = findCli(launch.sessionEnv, launch.cli);
    const go = await findGo(folder, launch.sessionEnv, launch.go);
    const [dlv, build] = await Promise.all([
      findDelve(go, launch.dlv),
      buildProvider(go, { folder, moduleFolder }, launch, this.signal),
    ]);
    const env = {
      // The test framework files its provider under Terraform's registry, which OpenTofu does not look in.
      ...(cli.name === 'tofu' && {
        TF_ACC_PROVIDER_HOST: 'registry.opentofu.org',
        TF_ACC_PROVIDER_NAMESPACE: 'hashicorp',
      }),
      TF_ACC_TERRAFORM_PATH: cli.program,
      ...launch.sessionEnv,
      TF_ACC: '1',
    };
    const only = launch.test!.split('/').map((name) => `^${name.replace(/\W/g, '\\$&')}$`);
    const args = [`-test.run=${only.join('/')}`, '-test.v', '-test.timeout=0', ...(launch.args ?? [])];
    this.target = { ...build, dlv, args, env, cwd: folder };
  }

  protected async endProcesses(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    const test = await running?.catch(() => undefined);
    test?.kill();
    await test?.exited;
  }
}
