import { blockAddress, parseAddress } from '../../flow/address.ts';
import { headerOf, type ResourceInstance } from '../../flow/configuration.ts';
import { unknownPlaceholder } from '../../provider/values/data.ts';
import type { Failure } from '../failures.ts';
import { listOf } from '../../flow/lists.ts';
import type { Context, LogFinding } from '../finding.ts';
import { shorten } from '../problem.ts';
import type { Panic } from '../read/events.ts';
import { packageOf } from '../sources.ts';
import { placeholderEvidence, unknownReferences } from './placeholder.ts';
import { callName, callOf, isCoreCrash, ownFrame, providerName, resemblance } from './stack.ts';

const typeOf = (resource: string): string => parseAddress(resource)?.type ?? '';

function bestMatches<T>(items: T[], score: (item: T) => number): T[] {
  const scores = items.map(score);
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return best > 0 ? items.filter((_, index) => scores[index] === best) : [];
}

/** A crash cuts off every call under way, and Terraform reports each alike. These are the ones that fit the trace. */
function victims(
  panic: Panic,
  call: string | undefined,
  provider: string | undefined,
  { evidence }: Context,
): string[] {
  const fitting = [...evidence.failures.values()].filter(
    ({ kind, subject }) => kind === 'plugin-lost' && (!call || !subject || callName(subject) === call),
  );
  const resourcesOf = (lost: Failure[]): string[] => [...new Set(lost.flatMap(({ resource }) => resource ?? []))];
  const own = resourcesOf(fitting).filter((resource) =>
    provider?.replaceAll('-', '').includes(typeOf(resource).split('_')[0]!),
  );
  const candidates =
    own.length > 0 ? own : resourcesOf(fitting.filter(({ text }) => !text.startsWith('Request cancelled')));
  const resembling = bestMatches(candidates, (resource) => resemblance(typeOf(resource), panic.frames));
  // A call that Terraform reports without an address may as well be the one.
  const isOpen = !call || evidence.panics.size > 1 || fitting.some(({ resource }) => !resource);
  return resembling.length > 0 || isOpen ? resembling : candidates;
}

/** For a trace that is cut off before it shows the call. */
function onlyLostCall({ evidence }: Context): string | undefined {
  const calls = new Set(
    [...evidence.failures.values()].flatMap(({ kind, subject }) =>
      kind === 'plugin-lost' && subject ? callName(subject) : [],
    ),
  );
  return calls.size === 1 && evidence.panics.size === 1 ? [...calls][0] : undefined;
}

/** Where the output names no block: those whose type the trace spells out. */
function likelyBlocks(panic: Panic, provider: string | undefined, { configuration }: Context): ResourceInstance[] {
  const blocks = [...configuration.instances()].flatMap((instance) =>
    [...instance.module.resources.values()].map((declaration) => ({ instance, declaration })),
  );
  const own = blocks.filter(({ declaration }) => typeOf(declaration.address).startsWith(`${provider}_`));
  return bestMatches(own, ({ declaration }) => resemblance(typeOf(declaration.address), panic.frames));
}

export function explainPanic(panic: Panic, context: Context): LogFinding {
  const { configuration, sources } = context;
  const message = shorten(panic.message.replace(/\.$/, ''), 300) || 'the message is not in this output';
  const base = { kind: 'panic', severity: 'error', line: panic.line } as const;
  if (isCoreCrash(panic)) {
    const inner = panic.frames.find((frame) =>
      /^github\.com\/(?:hashicorp\/terraform|opentofu\/opentofu)\//.test(frame.function),
    )!;
    const details = [`It was at ${inner.file}:${inner.line}.`];
    const next = 'Try its latest release, and report the trace to its maintainers.';
    return {
      ...base,
      headline: `Terraform or OpenTofu itself crashed, not a provider: ${message}.`,
      details,
      next,
      places: [],
    };
  }

  const own = ownFrame(panic, sources);
  const local = own && sources.locate(own.file, own.function);
  const provider = providerName(panic.plugin) ?? providerName(own && packageOf(own.function));
  const call = callOf(panic) ?? onlyLostCall(context);
  const candidates = victims(panic, call, provider, context);
  const blocks = new Set(candidates.map((resource) => blockAddress(parseAddress(resource)!)));
  const resource = candidates.length === 1 ? candidates[0] : blocks.size === 1 ? [...blocks][0] : undefined;
  const declared = resource ? configuration.resource(parseAddress(resource)!) : undefined;
  const finding: LogFinding = {
    ...base,
    resource,
    provider,
    frame: own && { ...own, file: local ?? own.file, isLocal: local !== undefined },
    headline: `${provider ? `The ${provider} provider` : 'A provider'} crashed${call ? ` in ${call}` : ''}${resource ? ` for ${resource}` : ''}: ${message}.`,
    details: [
      own
        ? `Its innermost frame is ${own.function.replace(/.*\//, '')}, at ${own.file.split('/').at(-1)}:${own.line}.`
        : "This output shows no frame of the provider's own code.",
    ],
    next: local
      ? 'Set a breakpoint on that line and run the command again under the debugger.'
      : "Try the provider's latest release, and report the trace to its maintainers.",
    places: declared
      ? [{ location: headerOf(declared.declaration), message: `The provider crashed on this block: ${message}.` }]
      : [],
  };
  if (!resource && candidates.length > 0) {
    finding.suspects = candidates;
    finding.details.push(
      `The crash cut off calls for ${listOf(candidates)}; -parallelism=1 shows which one causes it.`,
    );
  }
  addPlaceholder(finding, panic, candidates, context);
  return finding;
}

function addPlaceholder(finding: LogFinding, panic: Panic, candidates: string[], context: Context): void {
  const evidence = placeholderEvidence(panic);
  if (!evidence) return;
  const { configuration } = context;
  const named = candidates.flatMap((candidate) => configuration.resource(parseAddress(candidate)!) ?? []);
  const blocks = named.length > 0 ? named : likelyBlocks(panic, finding.provider, context);
  const references = blocks
    .slice(0, 20)
    .flatMap((block) => unknownReferences(configuration, block))
    .slice(0, 5);
  if (evidence === 'possibly' && references.length === 0) return;
  finding.details.push(
    `An argument was ${evidence === 'certainly' ? '' : 'probably '}not yet known, so the SDK gave the provider the placeholder ${unknownPlaceholder} in place of its value.`,
    ...new Set(references.map((place) => place.message)),
  );
  finding.places.unshift(...references);
  finding.next =
    'Create what the argument refers to first (apply -target=…), or build it from known values. ' +
    'The provider should return the placeholder unchanged instead of parsing it.';
}

/** "Plugin did not respond", where no trace explains it. */
export function explainLostPlugin(lost: Failure[], { configuration }: Context): LogFinding[] {
  const [first] = lost;
  if (!first) return [];
  const resources = [...new Set(lost.flatMap(({ resource }) => resource ?? []))];
  const resource = resources.length === 1 ? resources[0] : undefined;
  const declared = resource ? configuration.resource(parseAddress(resource)!) : undefined;
  const headline = `A provider's process ended${first.subject ? ` during ${first.subject}` : ''}, and this output has no stack trace.`;
  return [
    {
      kind: 'plugin-lost',
      severity: 'error',
      line: first.line,
      resource,
      headline,
      details: [
        ...(resources.length > 0 ? [`That cut off calls for ${listOf(resources)}, which need not be the cause.`] : []),
        'It may have been killed or run out of memory. If it crashed, its trace went to standard error, to its debugger, or only to the log.',
      ],
      next: 'Run the command again with TF_LOG=debug, and explain both standard output and standard error.',
      places: declared ? [{ location: headerOf(declared.declaration), message: headline }] : [],
    },
  ];
}
