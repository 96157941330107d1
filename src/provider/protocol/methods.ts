import type { Protocol } from '../handshake.ts';

/** Protocol 6's names stand for both protocols. */
const protocol5Names: Record<string, string> = {
  GetProviderSchema: 'GetSchema',
  ValidateProviderConfig: 'PrepareProviderConfig',
  ConfigureProvider: 'Configure',
  ValidateResourceConfig: 'ValidateResourceTypeConfig',
  ValidateDataResourceConfig: 'ValidateDataSourceConfig',
  StopProvider: 'Stop',
};
const protocol6Names = new Map(Object.entries(protocol5Names).map(([six, five]) => [five, six]));

export function methodOf(path: string): string {
  const name = path.slice(path.lastIndexOf('/') + 1);
  return protocol6Names.get(name) ?? name;
}

export function pathOf(protocol: Protocol, method: string): string {
  return `/tfplugin${protocol}.Provider/${(protocol === 5 && protocol5Names[method]) || method}`;
}

/** Calls whose answer does not depend on how the provider was configured. */
export const ignoresConfiguration = (method: string): boolean =>
  /^(?:GetProviderSchema|GetResourceIdentitySchemas|GetMetadata|GetFunctions|ValidateProviderConfig|StopProvider)$/.test(
    method,
  );
