import { jsonRule } from './json/analysis.ts';

export const jsonDuplicateKey = jsonRule('json-duplicate-key', 'A JSON object has the same key twice.');
