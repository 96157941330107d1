import { originName, traceArguments } from '../../flow/arguments.ts';
import type { Configuration, ResourceInstance } from '../../flow/configuration.ts';
import { type Origin, Tracer } from '../../flow/tracer.ts';
import type { Place } from '../finding.ts';

export const placeholder = '74D93920-ED26-11E3-AC10-0800200C9A66';

/** Whether a panic's message quotes the placeholder, or is what a parser says of it: JSON reads 74, then meets the D. */
export const meansPlaceholder = (message: string): boolean =>
  /74D93920/i.test(message) || message.includes("invalid character 'D' after top-level value");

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
