import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { temporaryFolder } from './measure.ts';

/** A plan in which a list of buckets and one of identical tokens go from count to for_each. */
export function planFile(changes: number): string {
  const entries = Array.from({ length: changes / 2 }, (_, index) => {
    const isBucket = index % 5 > 0;
    const block = isBucket ? 'aws_s3_bucket.data' : 'random_password.token';
    const values = isBucket
      ? { bucket: `data-${index}`, force_destroy: false, tags: { team: `team-${index % 40}`, env: 'prod' } }
      : { length: 32, special: true };
    return [
      { address: `${block}[${index}]`, change: { actions: ['delete'], before: { ...values, id: `id-${index}` } } },
      { address: `${block}["k${index}"]`, change: { actions: ['create'], after: values, after_unknown: { id: true } } },
    ];
  });
  const file = path.join(temporaryFolder(), 'plan.json');
  writeFileSync(file, JSON.stringify({ format_version: '1.2', resource_changes: entries.flat() }));
  return file;
}
