import { jsonRule } from './json/analysis.ts';

export const jsonDoubleEncoded = jsonRule(
  'json-double-encoded',
  'jsonencode() is applied to text that is JSON already.',
);
