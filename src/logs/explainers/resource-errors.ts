import { parseAddress } from '../../flow/address.ts';
import { inspectArgument } from '../../flow/secrets.ts';
import type { Failure } from '../failures.ts';
import { listOf } from '../../flow/lists.ts';
import type { Context, LogFinding } from '../finding.ts';
import { describeProblem, isEmptyValue } from '../problem.ts';
import type { Destroy } from '../read/events.ts';

type Explanation = Pick<LogFinding, 'headline' | 'details' | 'next' | 'culprit' | 'suspects'>;
type Explain = (failure: Failure, change: string, context: Context) => Explanation;

/** The other objects of a resource's type that the run destroys. */
function destroysBeside(resource: string, { evidence }: Context): Destroy[] {
  const { type } = parseAddress(resource)!;
  return [...evidence.destroys.values()].filter(
    (other) => other.resource !== resource && parseAddress(other.resource)?.type === type,
  );
}

const inconsistentResult: Explain = ({ resource, problem }, change, context) => {
  if (/was present, but now absent/.test(problem!.text) && !problem!.attribute) {
    const suspects = destroysBeside(resource!, context).map((other) => other.resource);
    if (suspects.length > 0) {
      return {
        suspects,
        headline: `${resource} was gone as soon as it was applied.`,
        details: [
          `The same run destroys ${listOf(suspects)}. If that is the same object under its old address, the destroy removed it.`,
        ],
        next: 'Apply again to create it. Give a rename a moved block: terradelve moved finds it in a plan.',
      };
    }
    return {
      headline: `The provider applied ${resource}, then could not find it.`,
      details: [
        'Its read after the write came back empty, often because the API is slow to show new objects. The object may exist without being in the state.',
      ],
      next: 'Look for it before you apply again, and import it if it is there. The provider should retry that read.',
    };
  }
  const isFilledIn = problem!.was === 'null' && problem!.now !== undefined;
  return {
    culprit: resource,
    headline: `The provider of ${resource} returned another value than it planned (${change}).`,
    details: [
      isFilledIn
        ? `It filled in ${isEmptyValue(problem!.now) ? 'an empty value' : 'a default'} for an argument that is not set.`
        : 'The API or the provider rewrote the value.',
      'The change itself was made; a resource that was being created is now tainted.',
    ],
    next: 'Set the argument to the value that came back, and untaint the resource to keep it. The provider should keep the planned value, or plan it as unknown.',
  };
};

const invalidDestroy: Explain = ({ resource }) => ({
  culprit: resource,
  headline: `The provider of ${resource} was asked to plan its destroy, and planned to keep an object.`,
  details: ['The configuration is not at fault, and nothing was destroyed.'],
  next: 'Try another release of the provider, or delete the object by hand and remove it from the state. The provider should leave a null plan alone: in the framework, ModifyPlan returns early if req.Plan.Raw.IsNull().',
});

const invalidPlan: Explain = ({ resource, problem }, change) => ({
  culprit: resource,
  headline: `The provider of ${resource} planned a value that the configuration does not allow (${change}).`,
  details: [
    problem!.was === 'null'
      ? 'It gave a value to an argument that is not set and that its schema does not mark as computed.'
      : 'A provider must plan a configured value as it is written.',
  ],
  next: 'Set the argument to the value that the provider planned, or try a later release. The fault is in its schema or plan modifiers.',
});

const stateVersion: Explain = ({ resource = 'a resource', text }) =>
  text.includes('newer provider')
    ? {
        headline: `The state of ${resource} was written by a newer version of its provider than this run uses.`,
        details: ['Someone applied with a later release, or the version was lowered since.'],
        next: 'Allow that release in required_providers, run terraform init -upgrade, and commit .terraform.lock.hcl. A state cannot be downgraded.',
      }
    : {
        headline: `This version of the provider cannot read the state of ${resource}.`,
        details: ['Another version wrote it, with a different schema.'],
        next: 'Go back to the version that last applied, and upgrade one major version at a time; or remove the resource from the state and import it.',
      };

const alreadyExists: Explain = ({ resource, text }, _, context) => {
  const destroys = destroysBeside(resource!, context);
  // The error's own source excerpt holds the new block's name, which proves nothing.
  const words = new Set(
    text
      .replace(/with \S+, |on \S+ line \d+.*?\{/g, '')
      .split(/[^\w./:@-]+/)
      .flatMap((word) => [word, word.replace(/[.:]+$/, '')]),
  );
  const holders = destroys.filter(({ id }) => id && (words.has(id) || words.has(id.split(/[/:]/).at(-1)!)));
  const [holder] = holders;
  if (holder && holders.length === 1) {
    return {
      culprit: holder.resource,
      headline: `${resource} could not be created because ${holder.resource} held its name: this looks like a rename without a moved block.`,
      details: ['Terraform does not order the destroy of one address and the create of another.'],
      next: `If the old object still exists, add moved { from = ${holder.resource}, to = ${resource} }, each argument on its own line. If it is gone, apply again and restore its data. terradelve moved finds this in a plan, before apply.`,
    };
  }
  const suspects = destroys.map((other) => other.resource);
  return {
    suspects: suspects.length > 0 ? suspects : undefined,
    headline: `${resource} could not be created because its name is taken.`,
    details: [
      suspects.length > 0
        ? `The same run destroys ${listOf(suspects)}, which may be the same object under its old address.`
        : 'The object was made outside this state, or is in it under another address.',
    ],
    next: 'After a rename, add a moved block (terradelve moved finds it in a plan). Otherwise import the object, or choose another name.',
  };
};

const explainers: Partial<Record<Failure['kind'], Explain>> = {
  'inconsistent-result': inconsistentResult,
  'invalid-plan': invalidPlan,
  'state-version': stateVersion,
  'already-exists': alreadyExists,
};

/** The errors whose place is the resource that Terraform names. */
export function explainResourceError(failure: Failure, context: Context): LogFinding {
  const { kind, line, resource, provider, problem } = failure;
  const declared = resource ? context.configuration.resource(parseAddress(resource)!) : undefined;
  const argument = declared && inspectArgument(context.configuration, declared, problem?.path ?? []);
  const explain = kind === 'invalid-plan' && !problem ? invalidDestroy : explainers[kind]!;
  const explanation = explain(failure, problem ? describeProblem(problem, !argument?.sensitive) : '', context);
  const places = argument ? [{ location: argument.location, message: explanation.headline }] : [];
  return { kind, severity: 'error', line, resource, provider, ...explanation, places };
}
