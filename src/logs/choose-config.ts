import path from 'node:path';
import { parseAddress } from '../flow/address.ts';
import { Configuration } from '../flow/configuration.ts';
import { isConfigName } from '../module/module.ts';
import type { Workspace } from '../module/workspace.ts';
import type { Evidence } from './evidence.ts';

/** The folders that, as a root module, declare the most of what a log names. None if no folder declares any of it. */
export function likeliestConfigs(evidence: Evidence, workspace: Workspace, folders: string[]): string[] {
  const failures = [...evidence.failures.values()];
  const resources = [...failures.flatMap(({ resource }) => resource ?? []), ...evidence.warnings.keys()];
  const addresses = resources.slice(0, 50).map((resource) => parseAddress(resource)!);
  const variables = failures.flatMap(({ kind, subject }) => (kind === 'variable' && subject ? subject : []));
  const names = [...addresses.map(({ modules, name }) => modules[0]?.name ?? name), ...variables];

  const scores = folders.map((folder) => {
    // Searching the text first spares parsing a whole repository.
    const mentions = workspace.list(folder).some(({ name }) => {
      const source = isConfigName(name) && workspace.read(path.join(folder, name));
      return source && 'text' in source && names.some((wanted) => source.text.includes(wanted));
    });
    if (!mentions) return 0;
    const module = workspace.module(folder);
    const configuration = new Configuration(module);
    return (
      addresses.filter((address) => configuration.resource(address)).length +
      variables.filter((name) => module.variables.has(name)).length
    );
  });
  const best = Math.max(1, ...scores);
  return folders.filter((_, index) => scores[index] === best);
}
