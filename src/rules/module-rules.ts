import { argumentType } from './argument-type.ts';
import { duplicateKey } from './duplicate-key.ts';
import { forEachType } from './for-each-type.ts';
import { hclSyntax } from './hcl-syntax.ts';
import { invalidIndex } from './invalid-index.ts';
import { jsonDoubleEncoded } from './json-double-encoded.ts';
import { jsonDuplicateKey } from './json-duplicate-key.ts';
import { jsonKnownAfterApply } from './json-known-after-apply.ts';
import { jsonSyntax } from './json-syntax.ts';
import { jsonUnescapedValue } from './json-unescaped-value.ts';
import { jsonUnquotedValue } from './json-unquoted-value.ts';
import { localCycle } from './local-cycle.ts';
import { noSuchAttribute } from './no-such-attribute.ts';
import { parallelLists } from './parallel-lists.ts';
import type { Rule } from './rule.ts';
import { templateForeignPlaceholder } from './template-foreign-placeholder.ts';
import { templateMissingFile } from './template-missing-file.ts';
import { templateMissingVariable } from './template-missing-variable.ts';
import { templateNotRendered } from './template-not-rendered.ts';
import { templateSyntax } from './template-syntax.ts';
import { uncheckedFile } from './unchecked-file.ts';
import { valueNotText } from './value-not-text.ts';
import { versionConstraint } from './version-constraint.ts';

/** The rules about a module's own code and templates. */
export const moduleRules: Rule[] = [
  hclSyntax,
  uncheckedFile,
  localCycle,
  jsonSyntax,
  jsonDuplicateKey,
  jsonUnquotedValue,
  jsonUnescapedValue,
  jsonDoubleEncoded,
  jsonKnownAfterApply,
  templateSyntax,
  templateMissingFile,
  templateMissingVariable,
  templateForeignPlaceholder,
  templateNotRendered,
  valueNotText,
  noSuchAttribute,
  invalidIndex,
  parallelLists,
  forEachType,
  duplicateKey,
  argumentType,
  versionConstraint,
];
