import path from 'node:path';
import type { Source } from '../../module/files.ts';
import type { Module } from '../../module/module.ts';
import type { Finding } from '../finding.ts';
import type { Document } from './documents.ts';
import type { Intent } from './intent.ts';

const SEQUENCE = /(?<!\$)\$\{~?\s*([^{}\n]{1,200}?)\s*~?\}|(?<!%)%\{~?\s*(?:if|for)\s[^{}\n]{1,200}\}/g;
/** Files that hold Terraform's syntax on purpose. */
const HCL_FILE = /\.(?:tf|tofu|hcl|nomad|md|tfvars)(?:\.|$)/;
/** Documents that have `${name}` placeholders of their own: Grafana, Cloud Monitoring and CloudFormation. */
const OWN_PLACEHOLDERS = /"(?:templating|panels|__inputs|dashboardFilters|Fn::Sub|DefinitionSubstitutions)"/;
const MAX_FINDINGS = 20;

/** The template sequences in a file that reaches its destination through `file()`. */
export function unrenderedIn(
  source: Source,
  { destination, location }: Document,
  module: Module,
  intent?: Intent,
): Finding[] {
  const { text, path: file } = source;
  if (!/[$%]\{/.test(text) || HCL_FILE.test(path.basename(file))) return [];
  // A module, or whatever reads an output or a local value, may yet render the text.
  const isFinal = !!destination.resourceType || destination.call === 'jsondecode';
  const namesCount = isFinal && !!intent && !OWN_PLACEHOLDERS.test(text);
  const isTemplate = /\.(?:tftpl|tpl|tmpl)(?:\.|$)/.test(file) || /"Statement"\s*:/.test(text);
  const isTerraform = (inside: string | undefined): boolean => {
    if (inside === undefined) return isFinal && !!intent;
    const [first = '', second = '', third] = inside.replace(/^jsonencode\(/, '').split(/[^\w-]+/);
    if (inside.includes(':')) return false;
    if (first === 'var' || first === 'local')
      return (first === 'var' ? module.variables : module.locals).has(second) || (!!intent && inside.includes('.'));
    if (module.resources.has(`${first}.${second}`) || module.resources.has(`${first}.${second}.${third}`)) return true;
    if (first === 'module' && module.calls.has(second)) return true;
    const isName = /^[a-z_]\w*$/i.test(inside);
    return (
      namesCount &&
      (inside.startsWith('jsonencode(') ||
        (isName && (isTemplate || module.variables.has(first) || module.locals.has(first))))
    );
  };
  return [...text.matchAll(SEQUENCE)]
    .filter((match) => isTerraform(match[1]))
    .slice(0, MAX_FINDINGS)
    .map(({ 0: written, index }) => ({
      rule: 'template-not-rendered',
      severity: 'warning',
      location: { file, start: index, end: index + written.length },
      message: `${written} will be sent as literal text. The file is read with file(), which renders nothing. Use templatefile(), and pass it the values that the file needs.`,
      related: [{ location, message: 'Read with file() for this.' }],
    }));
}
