import type { Text } from '../text.ts';
import type { Process, Trace } from '../trace.ts';
import { runAzure } from './azure.ts';
import { runCloudBuild, runCompose } from './containers.ts';
import { runWorkflow } from './github.ts';
import { runGitlab } from './gitlab.ts';
import { runBitbucket, runCircle, runCodeBuild, runTaskfile } from './scripted.ts';
import { Yaml } from './yaml.ts';

/** Runs a YAML file if it is a pipeline of a kind that we know, which its name or its keys show. */
export function runPipeline(trace: Trace, source: Text, { cwd: root }: Process): void {
  const top = Yaml.parseOnce(trace, source);
  if (!top || !root) return;
  const has = (...keys: string[]): boolean => keys.some((key) => top.entries.has(key));
  const isListOfMaps = (key: string): boolean =>
    !top.get(key).entries.size && top.get(key).list.some((item) => item.entries.size);
  const name = source[0]!.file.slice(root.length);
  const isBuilder = (step: Yaml): boolean => step.entries.has('args') || /\//.test(step.get('name').string ?? '');
  if ((has('on') && has('jobs')) || top.get('runs', 'using').exists) runWorkflow(trace, top, root);
  else if (/gitlab/.test(name)) runGitlab(trace, top, root);
  else if (/bitbucket/.test(name) && has('pipelines')) runBitbucket(trace, top, root);
  else if (/circleci/.test(name)) runCircle(trace, top, root);
  else if (/compose/.test(name) && has('services')) runCompose(trace, top);
  else if (/[/\\]taskfile(?:\.dist)?\.ya?ml$/i.test(name)) runTaskfile(trace, top);
  else if (has('phases') && top.get('version').string === '0.2') runCodeBuild(trace, top, root);
  else if (has('kind', 'language', 'resource_types')) return;
  else if (top.get('steps').list.some(isBuilder)) runCloudBuild(trace, top, root);
  else if (['stages', 'jobs', 'steps'].some(isListOfMaps) || has('extends')) runAzure(trace, top, root);
}
