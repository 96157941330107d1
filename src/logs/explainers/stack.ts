import type { Frame, Panic } from '../read/events.ts';
import { packageOf, type ProviderSources } from '../sources.ts';

/** `aws`, from the name of a plugin or of its repository. */
export const providerName = (text: string | undefined): string | undefined =>
  /^.*terraform-provider-([a-z\d-]+)/i.exec(text ?? '')?.[1] ?? /\/builtin\/providers\/(\w+)/.exec(text ?? '')?.[1];

const libraries =
  /^(?:github\.com\/(?:hashicorp\/(?:terraform(?:-plugin-[\w-]+)?|go-[\w-]+|hcl)|opentofu\/opentofu|zclconf)|google\.golang\.org|golang\.org\/x)(?:\/|$)/;
const isVendored = (frame: Frame): boolean => /(?:^|\/)vendor\//.test(`${frame.file} ${frame.function}`);

/** The standard library's packages have no dot in their first name, but nor need a local module. */
function isStandard(frame: Frame): boolean {
  const name = packageOf(frame.function);
  if (name === 'main' || name.split('/')[0]!.includes('.') || providerName(name)) return false;
  const folder = frame.file.replace(/\/[^/]*$/, '');
  return (
    /^(?:panic|runtime|reflect|testing|sync|internal|encoding|net|strings|strconv|regexp|time|context|fmt|sort|bytes|slices|log|io|os)\b/.test(
      name,
    ) ||
    folder.endsWith(`/src/${name}`) ||
    (folder === name && !name.includes('internal/'))
  );
}

/** The innermost frame in the provider's own code, below any handler that caught the panic and raised it again. */
export function ownFrame({ frames, plugin }: Panic, sources: ProviderSources): Frame | undefined {
  const raised = frames.findLastIndex((frame) => frame.function === 'panic' || frame.function === 'runtime.gopanic');
  const candidates = frames.slice(raised + 1).filter((frame) => frame.file && !isVendored(frame) && !isStandard(frame));
  const name = providerName(plugin);
  const nameOf = (frame: Frame): string | undefined => providerName(packageOf(frame.function));
  const isMain = ({ file }: Frame): boolean => !/@v\d/.test(file);
  const tests: ((frame: Frame) => unknown)[] = [
    (frame) =>
      isMain(frame) &&
      (nameOf(frame) ?? (frame.function.startsWith('main.') || sources.locate(frame.file, frame.function))),
    // Built by `go install`, or served by a wrapper.
    (frame) => nameOf(frame) && (name === undefined || nameOf(frame) === name),
    (frame) => isMain(frame) && !libraries.test(packageOf(frame.function)),
    nameOf,
  ];
  for (const test of tests) {
    const frame = candidates.find(test);
    if (frame) return frame;
  }
  return undefined;
}

export const isCoreCrash = ({ frames }: Panic): boolean =>
  frames.some((frame) =>
    /^github\.com\/(?:hashicorp\/terraform|opentofu\/opentofu)\/(?:internal\/|dag\.|command\.|backend\/)/.test(
      frame.function,
    ),
  ) && !frames.some((frame) => providerName(frame.function) ?? /helper\/schema|terraform-plugin-/.test(frame.function));

const callNames: Record<string, string> = {
  Configure: 'ConfigureProvider',
  GetSchema: 'GetProviderSchema',
  PrepareProviderConfig: 'ValidateProviderConfig',
  ValidateResourceTypeConfig: 'ValidateResourceConfig',
  ValidateDataSourceConfig: 'ValidateDataResourceConfig',
  // A trace that is cut short may show only the SDK's side of the call.
  SimpleDiff: 'PlanResourceChange',
  Diff: 'PlanResourceChange',
  Apply: 'ApplyResourceChange',
  create: 'ApplyResourceChange',
  update: 'ApplyResourceChange',
  delete: 'ApplyResourceChange',
  CreateResource: 'ApplyResourceChange',
  UpdateResource: 'ApplyResourceChange',
  DeleteResource: 'ApplyResourceChange',
  Refresh: 'ReadResource',
  RefreshWithoutUpgrade: 'ReadResource',
  ReadDataApply: 'ReadDataSource',
  ImportState: 'ImportResourceState',
};

/** Protocol 6's name for a call. */
export const callName = (name: string): string => (Object.hasOwn(callNames, name) ? callNames[name]! : name);

/** The call that the provider was serving. */
export function callOf({ frames }: Panic): string | undefined {
  const served =
    /_Provider_(\w+)_Handler|(?:GRPCProviderServer|ResourceProviderServer|(?:tf[56]|fw|proto[56])server\.\(\*[sS]erver)\)\.([A-Z]\w+)$/;
  const inSdk = /helper\/schema\.\(\*(?:Resource|Provider)\)\.(\w+)$/;
  const names = frames.map((frame) => frame.function).reverse();
  const call = names.map((name) => served.exec(name)).find(Boolean);
  const name =
    call?.[1] ??
    call?.[2] ??
    names.map((name) => inSdk.exec(name)?.[1]).find((name) => name && Object.hasOwn(callNames, name));
  return name && callName(name);
}

/** How well a resource type's name is spelt out by the provider's frames: 0 if it is not. */
export function resemblance(type: string, frames: Frame[]): number {
  const squash = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');
  const names = frames
    .filter((frame) => !libraries.test(packageOf(frame.function)) && !isStandard(frame))
    .map(
      (frame) => squash(frame.file.split('/').slice(-2).join('')) + ' ' + squash(frame.function.replace(/.*\//, '')),
    );
  const wanted = squash(type.slice(type.indexOf('_') + 1));
  return names.some((name) => name.includes(wanted)) ? wanted.length : 0;
}
