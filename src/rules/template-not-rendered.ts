import { jsonRule } from './json/analysis.ts';

export const templateNotRendered = jsonRule(
  'template-not-rendered',
  'A template is read with file(), which does not render it.',
);
