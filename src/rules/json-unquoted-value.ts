import { jsonRule } from './json/analysis.ts';

export const jsonUnquotedValue = jsonRule(
  'json-unquoted-value',
  'Plain text is interpolated into JSON outside quotes.',
);
