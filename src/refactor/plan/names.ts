import { type Facts, factsOf } from './facts.ts';
import { compareHomes } from './homes.ts';
import type { PlanObject } from './objects.ts';
import { isRecord } from './read.ts';

/** The real-world name that an object takes, and the place within which that name is unique. */
export interface Claim {
  attribute: string;
  value: string;
  sensitive: boolean;
  /** The attributes that give the place. */
  scope: string[];
  facts: Facts;
}

const nameAttributes: Record<string, string> = {
  aws_s3_bucket: 'bucket',
  aws_s3_directory_bucket: 'bucket',
  aws_s3_object: 'key',
  aws_key_pair: 'key_name',
  aws_ecs_task_definition: 'family',
  aws_elasticache_cluster: 'cluster_id',
  aws_elasticache_replication_group: 'replication_group_id',
  local_file: 'filename',
};
const sameKind: Record<string, string> = {
  aws_alb: 'aws_lb',
  aws_alb_target_group: 'aws_lb_target_group',
  aws_s3_bucket_object: 'aws_s3_object',
  local_sensitive_file: 'local_file',
};
const globallyNamed =
  /^(aws_s3_bucket|aws_iam_(role|user|group|policy|instance_profile)|google_storage_bucket|google_project|azurerm_(storage_account|key_vault|container_registry|resource_group))$/;
/** Their `name` is a label that may repeat, or one of several values of a DNS name. */
const freelyNamed =
  /^((cloudflare|digitalocean|dnsimple|linode|hetznerdns)_.*record|digitalocean_droplet|openstack_.*|aws_(api_gateway_rest_api|apigatewayv2_api|cognito_user_pool(_client)?|route53_zone|acm_certificate|ssm_association|ecs_task_definition)|datadog_monitor|azurerm_role_assignment)$/;

const places =
  /_(id|name|arn|identifier)$|^(region|location|zone|managed_zone|project|namespace|bucket|cluster|instance|parent|scope|repository|environment|workspace|database|schema|folder|domain|org|organization|owner|backend|mount|network|router|key_ring|rest_api|datacenter)$/;
const notPlaces = /kms|key_id|role_arn|policy|image|certificate|sku|plan_id|display|friendly|^(unique|subnet|db)_/;

/** Types that stand for the same remote thing share a kind. */
const kindOf = (type: string): string => sameKind[type] ?? type.replace(/^(kubernetes_.*)_v\d\w*$/, '$1');

/** Own names only: `function_name` names an aws_lambda_function, but not an aws_lambda_permission. */
function candidates(kind: string): string[] {
  if (Object.hasOwn(nameAttributes, kind)) return [nameAttributes[kind]!];
  const words = kind.split('_').slice(1);
  const tails = words.map((_, index) => words.slice(index).join('_'));
  return [
    ...(kind.startsWith('google_') ? tails.map((tail) => `${tail}_id`) : []),
    'name',
    ...tails.flatMap((tail) => [`${tail}_name`, `${tail}_identifier`]),
    'identifier',
    ...(words.at(-1) === 'bucket' ? ['bucket'] : []),
    ...(words.at(-1) === 'user' ? ['username'] : []),
  ];
}

const firstBlock = (value: unknown): unknown => (Array.isArray(value) ? value[0] : value);

/** Follows a path through the plan's sensitivity marks, where a marked parent covers all under it. */
function isMarked(marks: unknown, path: string[]): boolean {
  if (marks === true || path.length === 0) return marks === true;
  return isRecord(marks) && isMarked(firstBlock(marks[path[0]!]), path.slice(1));
}

export function claimOf({ address, values, unknown, sensitive }: PlanObject): Claim | undefined {
  const kind = kindOf(address.type);
  if (freelyNamed.test(kind)) return undefined;
  const metadata = kind.startsWith('kubernetes_') ? firstBlock(values.metadata) : undefined;
  const holder = isRecord(metadata) ? metadata : values;
  const marks = (isRecord(metadata) ? firstBlock(unknown.metadata) : unknown) as Record<string, unknown> | undefined;
  const attribute = candidates(kind).find((name) => typeof holder[name] === 'string' && holder[name] !== '');
  if (!attribute) return undefined;

  const isPlace = (name: string): boolean =>
    name !== attribute &&
    !(name === 'location' && kind.startsWith('azurerm_')) &&
    ((places.test(name) && !notPlaces.test(name)) ||
      // The role of an aws_iam_role_policy, or the type of a DNS record.
      kind.includes(`_${name}_`) ||
      (name === 'type' && kind.includes('record')));
  const scope = globallyNamed.test(kind) ? [] : Object.keys({ ...holder, ...marks }).filter(isPlace);
  const within = (from: Record<string, unknown> = {}): Record<string, unknown> =>
    Object.fromEntries(scope.map((name) => [name, from[name]]));
  const value = holder[attribute] as string;
  const path = holder === values ? [attribute] : ['metadata', attribute];
  return {
    attribute: path.join('[0].'),
    value,
    sensitive: isMarked(sensitive, path),
    scope,
    facts: factsOf({ ...within(holder), '@kind': kind, '@name': value }, within(marks)),
  };
}

/** Whether two objects are known to be in different regions or accounts, and so cannot be one or share a name. */
export function farApart(a: PlanObject, b: PlanObject): boolean {
  const hasRegion = !(a.values.region && b.values.region) && !globallyNamed.test(a.address.type);
  return compareHomes(hasRegion ? a.home : { account: a.home.account }, b.home) === 'different';
}
