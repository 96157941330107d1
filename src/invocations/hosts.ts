import path from 'node:path';
import type { Workspace } from '../module/workspace.ts';
import type { Host } from './file-names.ts';
import { repositoryOf } from './repository.ts';
import { runShell } from './shell/run.ts';
import { readCommand } from './terraform/command.ts';
import { wholeFile, type Text } from './text.ts';
import { Trace, type Invocation, type Process } from './trace.ts';

/** Runs a file. It may give the environment that it leaves for commands that we do not see. */
type Run = (trace: Trace, source: Text, process: Process) => Process | void;

const RUNNERS: Record<Host, (file: string) => Run | Promise<Run>> = {
  shell: (file) => (trace, source, process) => runShell(trace, { source, file }, process, 'bash').process,
  make: async () => (await import('./make/run.ts')).runMakefile,
  dotenv: async () => (await import('./dotenv.ts')).runDotenv,
  docker: async () => (await import('./docker.ts')).runDockerfile,
  jenkins: async () => (await import('./groovy/steps.ts')).runJenkinsfile,
  yaml: async () => (await import('./ci/pipeline.ts')).runPipeline,
  async powershell(file) {
    const { runPowerShell } = await import('./powershell/run.ts');
    return (trace, source, process) => runPowerShell(trace, source, process, 'either', file);
  },
};

export interface Traced {
  /** The commands of each pass. */
  passes: Invocation[][];
  /** The file does not say where it starts, and we took the first folder from which it reaches a module. */
  isGuess: boolean;
}

/** Loads the parser for a file, and gives a function that finds the Terraform commands in a version of its text. */
export async function loadHost(host: Host, file: string): Promise<(workspace: Workspace, text: string) => Traced> {
  const run = await RUNNERS[host](file);
  return (workspace, text) => {
    const source = wholeFile(file, text);
    const parsed = new Map<string, unknown>();
    const from = (cwd: string): Invocation[][] =>
      Trace.all(
        workspace,
        (trace) => {
          const left = run(trace, source, { env: new Map(), cwd, locate: (target) => target });
          if (left && !trace.invocations.some((invocation) => readCommand(workspace, invocation)))
            trace.invoke(left, 'terraform');
        },
        parsed,
      );
    const { folders, root } = repositoryOf(workspace, path.dirname(file));
    const own = folders[0]!;
    const starts =
      { yaml: [root], jenkins: [root, own], make: file.endsWith('.mk') ? folders : [own], dotenv: [own] }[
        host as string
      ] ?? folders;
    let first: Invocation[][] | undefined;
    for (const start of new Set(file.endsWith('.envrc') ? [own] : starts)) {
      const passes = from(start);
      first ??= passes;
      if (passes.flat().some((invocation) => readCommand(workspace, invocation)?.module)) {
        return { passes, isGuess: start !== (host === 'jenkins' || host === 'yaml' ? root : own) };
      }
    }
    return { passes: first!, isGuess: true };
  };
}
