import type { Location } from '../module/files.ts';
import { type AttributePath, formatAddress } from './address.ts';
import { traceArguments } from './arguments.ts';
import { type Configuration, headerOf, type ResourceInstance } from './configuration.ts';
import { isSecretName } from './secret-names.ts';
import { Tracer } from './tracer.ts';

/** A value with more sources than this is taken for a secret. */
const maxSources = 500;

/** Whether a secret flows into what was traced, also by way of other resources' arguments, as Terraform's marks do. */
export function holdsSecret(configuration: Configuration, traced: Tracer): boolean {
  if (traced.sensitive || traced.origins.length === 0) return traced.sensitive;
  const tracer = new Tracer(configuration);
  const seen = new Set<string>();
  for (const origins of [traced.origins, tracer.origins]) {
    for (const { address, path } of origins) {
      const name = [formatAddress(address), ...path].join('.');
      if (seen.has(name)) continue;
      seen.add(name);
      // An id is no secret, even that of an aws_secretsmanager_secret.
      const isIdentity = /^(?:id|arn|name)$/.test(path[0] ?? '');
      if (isSecretName(`${isIdentity ? '' : address.type} ${path.join()}`) || seen.size > maxSources) return true;
      const source = configuration.resource(address);
      if (source) traceArguments(tracer, source, path);
      if (tracer.sensitive) return true;
    }
  }
  return false;
}

/** Where an attribute is set, or else the resource's block; and whether a secret flows into it. */
export function inspectArgument(
  configuration: Configuration,
  resource: ResourceInstance,
  path: AttributePath,
): { location: Location; sensitive: boolean } {
  const tracer = new Tracer(configuration);
  const found = traceArguments(tracer, resource, path);
  const location = (path.length > 0 && found) || headerOf(resource.declaration);
  return { location, sensitive: holdsSecret(configuration, tracer) };
}
