import { addressPattern, leadingAddress } from '../flow/address.ts';
import { parseProblem, type Problem } from './problem.ts';
import type { Diagnostic } from './read/events.ts';

/** One of Terraform's errors that we have something to say about. */
export interface Failure {
  kind:
    | 'inconsistent-plan'
    | 'inconsistent-result'
    | 'invalid-plan'
    | 'plugin-lost'
    | 'variable'
    | 'already-exists'
    | 'state-version';
  line: number;
  resource?: string;
  /** The variable, or the call that was cut off. */
  subject?: string;
  provider?: string;
  problem?: Problem;
  /** The start of the error's text. */
  text: string;
}

type Recognizer = (diagnostic: Diagnostic) => Omit<Failure, 'line' | 'text'> | undefined;

const pattern = (source: string): RegExp => new RegExp(source.replace('ADDRESS', `(${addressPattern})`), 'u');
const finalPlan = pattern(
  'When expanding the plan for ADDRESS to include new values.{0,60}? provider (.{0,500}?) (?:produced an invalid new value for (.*)|(changed the planned action from \\w+ to \\w+))',
);
const afterApply = pattern(
  'When applying changes to ADDRESS, provider (.{0,500}?) produced an unexpected new value(?::| for) (.*)',
);
const nonNullDestroy = pattern('Provider (".{0,500}?") planned a non-null destroy value for ADDRESS');
const newerState = pattern('The current state of ADDRESS was created by a newer provider version');

/** The sentence, without the advice that follows it or the log's next lines. */
const problemIn = (text: string): Problem => parseProblem(text.replace(/\.? This is a bug in the provider.*|\.$/, ''));
const providerIn = (text: string): string | undefined =>
  /[\w.-]+(?:\/[\w.-]+){2}/.exec(text)?.[0] ?? /([\w-]+)"$/.exec(text)?.[1];

const recognizers: Recognizer[] = [
  ({ text }) => {
    const [, resource, provider = '', value, action] = finalPlan.exec(text) ?? [];
    if (resource)
      return {
        kind: 'inconsistent-plan',
        resource,
        provider: providerIn(provider),
        problem: problemIn(value ?? action!),
      };
  },
  ({ text }) => {
    const [, resource, provider = '', value = ''] = afterApply.exec(text) ?? [];
    if (resource)
      return { kind: 'inconsistent-result', resource, provider: providerIn(provider), problem: problemIn(value) };
  },
  ({ text }) => {
    const [, provider = '', rest = ''] = /Provider (".{0,500}?") planned an invalid value for (.*)/.exec(text) ?? [];
    const length = leadingAddress(rest)?.length;
    if (!length) return;
    const problem = problemIn(rest.slice(length).replace(/^(?: during refresh)?: /, ''));
    return { kind: 'invalid-plan', resource: rest.slice(0, length), provider: providerIn(provider), problem };
  },
  ({ text }) => {
    const [, provider = '', resource] = nonNullDestroy.exec(text) ?? [];
    if (resource) return { kind: 'invalid-plan', resource, provider: providerIn(provider) };
  },
  ({ text, address }) => {
    const [, resource = ''] =
      /the provider still indicated an unknown value for (.{1,2000}?)(?:\. |\.?$)/.exec(text) ?? [];
    const length = leadingAddress(resource)?.length;
    if (!length) return;
    const problem = parseProblem(`${resource.slice(length)}: still unknown after apply`);
    return { kind: 'inconsistent-result', resource: address ?? resource.slice(0, length), problem };
  },
  ({ text, address, block }) => {
    if (!/^(?:Plugin did not respond|Request cancelled|rpc error: code = Unavailable)/.test(text)) return;
    const subject = /GRPCProvider\)\.(\w+)/.exec(text)?.[1];
    return { kind: 'plugin-lost', resource: address ?? block, subject };
  },
  ({ text, file = '' }) => {
    const name =
      /^<value for var\.([\w-]+)>/.exec(file) ??
      /value for var\.([\w-]+) set using (?:-var=|the TF_VAR_)/.exec(text) ??
      (/argument -var=|environment variable TF_VAR_/.test(text)
        ? / does not contain a valid value for variable "([\w-]+)"/.exec(text)
        : null) ??
      /Variable name "([\w-]+) +" is invalid due to trailing space/.exec(text) ??
      /A variable named "(?:'|\\")([\w-]+)" was assigned on the command line/.exec(text);
    if (name) return { kind: 'variable', subject: name[1] };
    if (/^(?:Invalid -var option|Too many command line arguments)/.test(text)) return { kind: 'variable' };
  },
  ({ text, address, block }) => {
    const resource = newerState.exec(text)?.[1] ?? address ?? block;
    const isAboutState =
      /^(?:Resource instance managed by newer provider|Unable to (?:Read Previously Saved State|Upgrade Resource State)|Failed to decode resource from state|Invalid resource instance data in state)/.test(
        text,
      );
    if (isAboutState) return { kind: 'state-version', resource };
  },
  ({ text, address, block }) => {
    const resource = address ?? block;
    // The quoted source line is the user's own text, and a provisioner's output is another program's.
    const said = text.slice(0, 1500).replace(/ \d+: resource "[^{]*\{/, '');
    if (!resource || resource.includes('data.') || /provisioner error|^Duplicate /.test(said)) return;
    if (
      /already[ _]?(?:exists?|owned|in use|(?:been )?taken)|\.Duplicate\b|\bDuplicate\w*Name\b|name that is still in use/i.test(
        said,
      )
    ) {
      return { kind: 'already-exists', resource };
    }
  },
];

export function recognize(diagnostic: Diagnostic): Failure | undefined {
  for (const recognizer of recognizers) {
    const failure = recognizer(diagnostic);
    if (failure) return { ...failure, line: diagnostic.line, text: diagnostic.text.slice(0, 1500) };
  }
  return undefined;
}
