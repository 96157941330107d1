import path from 'node:path';
import { modulePathIn, type MainPackage } from './go/main-package.ts';

/** A provider's source address, in lower case. Without a host, each CLI uses its own registry. */
export interface Address {
  host?: string;
  namespace: string;
  type: string;
}

const registries = ['registry.terraform.io', 'registry.opentofu.org'];

export function parseAddress(source: string): Address | undefined {
  const match = /^(?:(?:([^/\s]+)\/)?([a-z\d][\w-]*)\/)?([a-z\d][a-z\d-]*)$/.exec(source.toLowerCase());
  if (!match) return undefined;
  const [, host, namespace = 'hashicorp', type = ''] = match;
  return { host: host && registries.includes(host) ? undefined : host, namespace, type };
}

export const formatAddress = ({ host, namespace, type }: Address): string =>
  `${host ? `${host}/` : ''}${namespace}/${type}`;

/** Its keys in TF_REATTACH_PROVIDERS. OpenTofu does not match Terraform's registry, and unused keys do no harm. */
export const reattachKeys = ({ host, namespace, type }: Address): string[] =>
  (host ? [host] : registries).map((each) => `${each}/${namespace}/${type}`);

/** The addresses that a provider's source suggests for it, the surest first. */
export function addressesInSource(main: MainPackage): Address[] {
  const quoted = [
    ...main.source.matchAll(/(Addr(?:ess)?\s*(?::|:?=)\s*|Serve\(\s*)?"([\w-]+\.[\w.:-]+\/[\w-]+\/[\w-]+)"/g),
  ]
    .filter(([, context, source = '']) => context ?? /^(?:registry|terraform)\./.test(source))
    .map(([, , source = '']) => source);
  const named = [modulePathIn(main.moduleFolder), path.basename(main.folder), path.basename(main.moduleFolder)].flatMap(
    (name) => {
      const [, owner = 'hashicorp', type] = /(?:([\w-]+)\/)?terraform-provider-([\w-]+)/.exec(name) ?? [];
      return type ? `${owner}/${type}` : [];
    },
  );
  return [...quoted, ...named].flatMap((source) => parseAddress(source) ?? []);
}
