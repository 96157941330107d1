import { jsonRule } from './json/analysis.ts';

export const jsonUnescapedValue = jsonRule(
  'json-unescaped-value',
  'An interpolated value breaks the JSON string around it.',
);
