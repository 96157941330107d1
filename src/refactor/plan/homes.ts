import { isRecord, type ProviderConfiguration } from './read.ts';

/** Where objects live, as far as that is known: their region, and their account or subscription. */
export interface Home {
  region?: string;
  account?: string;
}

const text = (value: unknown): string | undefined => (typeof value === 'string' && value !== '' ? value : undefined);

/** What an existing object's own identifiers show. */
export function homeOf(values: unknown): Home {
  const { arn, id } = isRecord(values) ? values : {};
  const [, , , region, account] = text(arn)?.split(':') ?? [];
  return { region: text(region), account: text(account) ?? /^\/subscriptions\/([^/]+)/.exec(text(id) ?? '')?.[1] };
}

/** The value of a constant argument, or of a constant list of one. */
function constantOf(expression: unknown): string | undefined {
  const values = [isRecord(expression) ? expression.constant_value : undefined].flat();
  return values.length === 1 ? text(values[0]) : undefined;
}

/** What a provider block declares, or else what the objects that stay with it have in common. */
export function providerHome({ expressions }: ProviderConfiguration, residents: Home[]): Home {
  const role = [expressions?.assume_role].flat().at(-1);
  const common = (part: keyof Home): string | undefined => {
    const values = new Set(residents.flatMap((home) => home[part] ?? []));
    return values.size === 1 ? [...values][0] : undefined;
  };
  return {
    region: constantOf(expressions?.region) ?? common('region'),
    account:
      constantOf(isRecord(role) && role.role_arn)?.split(':')[4] ??
      constantOf(expressions?.allowed_account_ids) ??
      constantOf(expressions?.subscription_id) ??
      common('account'),
  };
}

/** Whether both are known to be in one place, or in different ones. */
export function compareHomes(a: Home, b: Home): 'same' | 'different' | 'unknown' {
  const known = (['region', 'account'] as const).filter((part) => a[part] && b[part]);
  if (known.some((part) => a[part] !== b[part])) return 'different';
  return known.length > 0 ? 'same' : 'unknown';
}
