import { flat, type Text } from '../text.ts';
import type { Process, Trace } from '../trace.ts';
import { runAzure } from './azure.ts';
import { runWorkflow } from './github.ts';
import { runGitlab } from './gitlab.ts';
import { Yaml } from './yaml.ts';

/** Runs a YAML file if it is a pipeline of a kind that we know, which its name or its keys show. */
export function runPipeline(trace: Trace, source: Text, { cwd: root }: Process): void {
  const top = Yaml.parseOnce(trace, source);
  if (!top || !root) return;
  const has = (...keys: string[]): boolean => keys.some((key) => top.entries.has(key));
  const isListOfMaps = (key: string): boolean =>
    !top.get(key).entries.size && top.get(key).list.some((item) => item.entries.size);
  if ((has('on') && has('jobs')) || top.get('runs', 'using').exists) runWorkflow(trace, top, root);
  else if (/gitlab/.test(source[0]!.file.slice(root.length))) runGitlab(trace, top, root);
  else if (['stages', 'jobs', 'steps'].some(isListOfMaps) && !has('kind', 'language', 'resource_types'))
    runAzure(trace, top, root, flat(source));
}
