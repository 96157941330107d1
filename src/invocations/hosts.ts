import path from 'node:path';
import type { Workspace } from '../module/workspace.ts';
import type { Host } from './file-names.ts';
import { admit } from './limits.ts';
import { modulesUnder, repositoryOf } from './repository.ts';
import { runShell } from './shell/run.ts';
import { readCommand, type Reading } from './terraform/command.ts';
import { Unit } from './terragrunt/unit.ts';
import { wholeFile, type Text } from './text.ts';
import { inPlace, Trace, type Invocation, type Passes, type Process } from './trace.ts';

/** Runs a file. It may give the environment that it leaves for commands that we do not see. */
type Run = (trace: Trace, source: Text, process: Process) => Process | void;

const RUNNERS: Record<Host, (file: string) => Run | Promise<Run>> = {
  shell: (file) => (trace, source, process) => runShell(trace, { source, file }, process, 'bash').process,
  make: async () => (await import('./make/run.ts')).runMakefile,
  dotenv: async () => (await import('./dotenv.ts')).runDotenv,
  docker: async () => (await import('./docker.ts')).runDockerfile,
  jenkins: async () => (await import('./groovy/steps.ts')).runJenkinsfile,
  yaml: async () => (await import('./ci/pipeline.ts')).runPipeline,
  async batch(file) {
    const { runBatch } = await import('./batch/run.ts');
    return (trace, source, process) => runBatch(trace, source, process, file);
  },
  async powershell(file) {
    const { runPowerShell } = await import('./powershell/run.ts');
    return (trace, source, process) => runPowerShell(trace, source, process, 'either', file);
  },
};

export interface Traced extends Passes {
  /** The file does not say where it starts, and we took the first folder from which it reaches a module. */
  isGuess: boolean;
}

/** The folders where a file may start, the likeliest first. */
function startsOf(workspace: Workspace, host: Host, file: string): string[] {
  const { folders, root } = repositoryOf(workspace, path.dirname(file));
  if (host === 'yaml') return [root];
  if (host === 'jenkins') return [root, folders[0]!];
  return host === 'dotenv' || /(?:\.envrc|akefile)$/.test(file) ? folders.slice(0, 1) : folders;
}

/** Loads the parser for a file, and gives a function that finds the Terraform commands in a version of its text. */
export async function loadHost(host: Host, file: string): Promise<(workspace: Workspace, text: string) => Traced> {
  const run = await RUNNERS[host](file);
  return (workspace, text) => {
    const source = wholeFile(file, text);
    const parsed = new Map<string, unknown>();
    const readings = (invocations: Invocation[]): Reading[] =>
      invocations.flatMap((invocation) => readCommand(workspace, invocation) ?? []);
    const from = (cwd: string): Passes =>
      Trace.all(workspace, parsed, (trace) => {
        if (!parsed.size) admit(text);
        const left = run(trace, source, { env: new Map(), cwd, locate: inPlace });
        if (left && !readings(trace.invocations).length) trace.invoke(left, 'terraform');
      });
    const [likeliest, ...others] = startsOf(workspace, host, file) as [string, ...string[]];
    const traced = from(likeliest);
    const commands = readings(traced.passes.flat());
    if (commands.some(({ module }) => module)) return { ...traced, isGuess: false };
    const holdsModule = (folder: string): boolean =>
      !!workspace.module(folder).paths.length || !!Unit.at(workspace, folder);
    // In a container, the start decides what is copied in, not where a command runs.
    const better = others.find((start) =>
      commands.some(
        ({ cwd }) =>
          cwd &&
          (host === 'docker'
            ? modulesUnder(workspace, start, 2).length
            : holdsModule(path.resolve(start, path.relative(likeliest, cwd)))),
      ),
    );
    return { ...(better ? from(better) : traced), isGuess: true };
  };
}
