import { jsonRule } from './json/analysis.ts';

export const jsonSyntax = jsonRule('json-syntax', 'Text that is meant as JSON does not render as JSON.');
