import { parseAddress } from '../../flow/address.ts';
import { originName, traceArguments } from '../../flow/arguments.ts';
import { headerOf } from '../../flow/configuration.ts';
import { isSecretName } from '../../flow/secret-names.ts';
import { holdsSecret, inspectArgument } from '../../flow/secrets.ts';
import { Tracer } from '../../flow/tracer.ts';
import type { Failure } from '../failures.ts';
import { listOf } from '../../flow/lists.ts';
import type { Context, LogFinding } from '../finding.ts';
import { describeProblem, isEmptyValue, type Problem } from '../problem.ts';
import { areEqual, isUnchangedIn, type Lead, leadsByValue, leadsThrough, showsIn } from './leads.ts';

const logCommand = 'TF_LOG=WARN TF_LOG_PATH=apply.log terraform apply 2>&1 | tee -a apply.log';

/** "Provider produced inconsistent final plan", which names the resource that met a change and not the one that made it. */
export function explainFinalPlan({ line, provider, ...failure }: Failure, context: Context): LogFinding {
  const { configuration, evidence } = context;
  const [resource, blamed] = [failure.resource!, failure.problem!];
  const declared = configuration.resource(parseAddress(resource)!);
  const tracer = new Tracer(configuration);
  const argument = declared && traceArguments(tracer, declared, blamed.path);
  // The provider computes this attribute, perhaps from any argument.
  if (declared && !argument) traceArguments(tracer, declared, []);

  let leads = leadsThrough(tracer.origins, resource, blamed, argument !== undefined, evidence);
  const isBlind = !declared || (leads.length === 0 && tracer.incomplete);
  if (isBlind) leads = leadsByValue(resource, blamed, evidence);
  // Without a path, only the very same, distinctive values tie two resources together.
  const isDistinctive = ({ was = '', now = '' }: Problem): boolean =>
    [was, now].some((value) => !isEmptyValue(value) && /^".{3}/.test(value));
  // Where the values do not show the change, a path to it is proof only if nothing else can have moved.
  const hasRival = tracer.fileReads.length > 0 || tracer.incomplete;
  const isSupported = ({ change }: Lead): boolean =>
    isBlind
      ? areEqual(change, blamed) && isDistinctive(blamed)
      : showsIn(change, blamed) || (!hasRival && !isUnchangedIn(change, blamed));
  const proof = new Set(leads.map(({ change }) => change.resource)).size === 1 ? leads.find(isSupported) : undefined;

  const showValues =
    !holdsSecret(configuration, tracer) && !isSecretName(blamed.attribute) && !blamed.text.includes('sensitive');
  const what = blamed.attribute ? describeProblem(blamed, showValues) : `the provider ${blamed.text}`;
  const finding: LogFinding = {
    kind: 'inconsistent-plan',
    severity: 'error',
    line,
    resource,
    provider,
    headline: `The plan for ${resource} changed during apply (${what}).`,
    details: [],
    places: declared
      ? [
          {
            location: (blamed.attribute && argument) || headerOf(declared.declaration),
            message: `The plan changed during apply (${what}).`,
          },
        ]
      : [],
  };
  if (proof) return blame(finding, proof, showValues, context);

  const upstream = tracer.origins.filter(({ address }) => address.mode === 'managed').map(originName);
  const suspects = leads.length > 0 ? leads.map(({ change }) => `${change.resource}.${change.attribute}`) : upstream;
  const files = tracer.fileReads.map(({ name }) => name);
  if (leads.length > 0) {
    finding.details.push(
      `The log shows changes that could explain it, but no proof that one does: ${listOf(suspects)}.`,
    );
    finding.next = isBlind
      ? 'Explain it again with its configuration, after terraform init.'
      : `Configure those values as their providers store them${files.length > 0 ? ', and let nothing write those files between plan and apply' : ''}.`;
  } else if (!declared) {
    finding.details.push(
      'The cause is often an upstream resource whose provider changed a planned value, or a file that was rewritten during apply.',
    );
    finding.next = `Explain it again with its configuration${evidence.hasWarnLevel ? '' : ` and a log at WARN level: ${logCommand}`}`;
  } else if (upstream.length > 0 && !evidence.hasWarnLevel) {
    finding.details.push(`The fault may be upstream. Its value is made from ${listOf(suspects)}.`);
    finding.next = `A log at WARN level, of an apply that fails, shows which one changed: ${logCommand}`;
  } else {
    finding.details.push(
      upstream.length > 0
        ? `The log shows no such change to what it is made from (${listOf(upstream)}).`
        : 'No other resource feeds that value, as far as the configuration shows.',
    );
    finding.next =
      files.length > 0
        ? 'Make sure that nothing writes those files between plan and apply.'
        : `If this output is complete, that leaves its own provider: try a later release${provider ? ` of ${provider}` : ''}, and report it there.`;
  }
  if (files.length > 0)
    finding.details.push(
      `It reads files through ${listOf(files)}, and their content must be the same at plan and apply.`,
    );
  if (leads.length > 0 || !evidence.hasWarnLevel) {
    if (suspects.length > 0) finding.suspects = [...new Set(suspects)];
    const origins =
      leads.length > 0
        ? leads.flatMap(({ origin }) => origin ?? [])
        : tracer.origins.filter(({ address }) => address.mode === 'managed');
    finding.places.push(
      ...origins
        .slice(0, 5)
        .map((origin) => ({ location: origin.reference, message: `${originName(origin)} is a suspect.` })),
    );
  }
  return finding;
}

function blame(
  finding: LogFinding,
  { change, origin }: Lead,
  showValues: boolean,
  { configuration }: Context,
): LogFinding {
  const culprit = change.resource;
  const declared = configuration.resource(parseAddress(culprit)!);
  const argument = declared && inspectArgument(configuration, declared, change.path);
  const isShown = showValues && !argument?.sensitive;
  const what = describeProblem(change, isShown);
  const hops = origin?.hops.toReversed() ?? [];
  const route = origin
    ? `It travels ${[`${culprit}.${change.attribute}`, ...hops.map(({ name }) => name)].join(' → ')}.`
    : `${finding.resource} saw the very same values change; its configuration would show the path between them.`;
  const places = [
    ...(argument
      ? [
          {
            location: argument.location,
            message: `Its provider changed this during apply (${what}), which made ${finding.resource} fail.`,
          },
        ]
      : []),
    ...hops.map(({ name, location }) => ({ location, message: `The value that ${culprit} changed reaches ${name}.` })),
  ];
  return {
    ...finding,
    culprit,
    headline: `Terraform blames ${finding.resource}, but the fault is in ${culprit}.`,
    details: [
      `Its provider changed a planned value during apply (${what}), which Terraform tolerated at line ${change.line}.`,
      route,
    ],
    next: `A second apply may pass, as the new value is now in the state. To mend it, configure the value as the provider stores it, or report it to ${culprit}'s provider.`,
    places,
  };
}
