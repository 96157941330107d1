import { originName, traceArguments } from '../../flow/arguments.ts';
import type { Configuration, ResourceInstance } from '../../flow/configuration.ts';
import { type Origin, Tracer } from '../../flow/tracer.ts';
import type { Place } from '../finding.ts';
import type { Panic } from '../read/events.ts';

/** How strongly a panic points to the placeholder: `possibly` needs an unknown argument in the configuration too. */
export function placeholderEvidence({ message, frames }: Panic): 'certainly' | 'probably' | 'possibly' | undefined {
  // A JSON parser reads 74, then meets the D.
  if (/74D93920|invalid character 'D' after top-level value/i.test(message)) return 'certainly';
  // The SDK calls StateFunc, DiffSuppressFunc and a set's hash function while it compares values.
  const comparing = frames.findIndex((frame) =>
    /helper\/schema\.(?:schemaMap\.diff\w*|\(\*Set\)\.hash)$/.test(frame.function),
  );
  const isCutShort = !frames.some((frame) => frame.function.includes('/terraform-plugin-'));
  if (comparing < 0 && !isCutShort) return undefined;
  const isAboutParsing = /json|yaml|unmarshal|pars(?:e|ing)|decod|invalid character/i.test(message);
  // 0x24 is the placeholder's length.
  const holdsIt = frames
    .slice(0, comparing < 0 ? undefined : comparing)
    .some(({ words = '' }) => /0x[\da-f]{5,}\??, 0x24\b/.test(words));
  if (holdsIt && isAboutParsing) return 'probably';
  return comparing >= 0 && (holdsIt || isAboutParsing) ? 'possibly' : undefined;
}

/** An attribute that its block does not set is the provider's to compute. */
function isComputed(configuration: Configuration, { address, path }: Origin, depth = 0): boolean {
  const target = configuration.resource(address);
  if (!target || depth > 3) return false;
  const tracer = new Tracer(configuration);
  // A data source waits for apply only when its own arguments do.
  const isSet = traceArguments(tracer, target, address.mode === 'data' ? [] : path.slice(0, 1));
  if (address.mode === 'managed' && (!isSet || path.length === 0)) return true;
  return tracer.origins.slice(0, 10).some((origin) => isComputed(configuration, origin, depth + 1));
}

/** The references that can make a resource's arguments unknown; only those of its JSON arguments, if it has some. */
export function unknownReferences(configuration: Configuration, resource: ResourceInstance): Place[] {
  const tracer = new Tracer(configuration);
  traceArguments(tracer, resource, []);
  const origins = tracer.origins.filter((origin) => isComputed(configuration, origin));
  const argumentOf = ({ hops }: Origin): string => hops[0]!.name;
  const inJson = origins.filter(
    (origin) =>
      /(?:json|policy|definitions?|document|config|body|content|template)\w*$/.test(argumentOf(origin)) &&
      !/_(?:id|arn|name)$/.test(argumentOf(origin)),
  );
  return (inJson.length > 0 ? inJson : origins).map((origin) => ({
    location: origin.reference,
    message: `${argumentOf(origin)} is made from ${originName(origin)}, which may be known only after apply.`,
  }));
}
