import path from 'node:path';
import type { Block } from '../../hcl/syntax.ts';
import { attributeOf, constantString } from '../../hcl/tree.ts';

/** Where a string ends up. */
export interface Destination {
  /** The argument, or the key inside it. */
  name?: string;
  /** The argument and the keys that lead to `name`. */
  trail: string[];
  /** The resource, data source or module call, or a block nested in one. */
  block?: Block;
  resourceType?: string;
  /** The call that takes the string, if any. */
  call?: string;
}

/**
 * How sure it is that a string is meant as JSON. Something `parses` it, it is `named` as JSON, or it only has the
 * `shape`.
 */
export type Intent = 'parsed' | 'named' | 'shaped';

const PARSED_ARGUMENT =
  /(?:^|_)(?:json|json_body|policy|policies|policy_(?:document|doc|rule|data|text)|definitions?|container_properties|event_pattern|dashboard_body|routing_rules|table_mappings|task_settings|template_content|parameters_content)$|^json_/;
const PARSED_BY_PROVIDER = [
  /^azurerm_\w+ (?:settings|protected_settings|parameters|metadata|dashboard_properties|body|schema)$/,
  /^aws_\w+ (?:input|template_body|schema|configurations?|secret_string)$/,
  /^grafana_\w+ model$/,
  /^google_\w+ (?:schema|parameters|metadata_json)$/,
  /^datadog_\w+_json (?:dashboard|monitor)$/,
  /^(?:elasticsearch|elasticstack|opensearch)_\w+ (?:body|mappings|settings|metadata)$/,
];
/** Arguments that take another language, or a template that is expanded before anything parses it. */
const OTHER_ARGUMENT =
  /^(?:input_template|(?:request|response)_(?:mapping_)?templates?|\w*vtl\w*|\w*yaml\w*|values|command|commands|inline|script|code|format|filter_pattern|pattern|jq|jobspec|rules_hcl|description|log_format)$/;
const OTHER_LANGUAGE =
  /\.(?:ya?ml|vtl|vm|sh|bash|ps1|hcl|nomad|tf|m?js|ts|py|rb|jsonc|json5|jsonnet|libsonnet|jq|j2|jinja2?|hbs|mustache|liquid|ndjson|jsonl|rego|nix|toml|md)(?:\.|$)/i;
/** Files whose readers take comments and trailing commas. */
const LENIENT_FILE =
  /^\.?(?:[jt]sconfig|appsettings|devcontainer|settings|launch|tasks|keybindings|extensions|renovate|eslintrc)(?:\.\w+)?\.json/i;
const OTHER_MARKER = /^(?:YA?ML|VTL|HCL|SH|BASH|JS|PY|PYTHON|JQ|JSONC|JSON5|JSONNET|NDJSON)$/i;

const COMMENTS = String.raw`(?:\s|(?:#|//)[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/)*`;
const KEY = String.raw`"[^"\n]*"\s*:`;
const SHAPE = new RegExp(
  String.raw`^\s*(?:\[\s*)*\{${COMMENTS}(?:,\s*)?(?:${KEY}|[“”]|\\")|^\s*\[\s*(?:,\s*)?(?:\{\s*"|"[^"\n]*"\s*,)`,
);
const OPENING = new RegExp(String.raw`^${COMMENTS}(?:\{|\[${COMMENTS}[{["'“,\]\\\d\uFFFC]|${KEY})`);

/** Enough of a text to tell its shape. */
const head = (text: string): string => text.slice(0, 2000);

const hasJsonName = (file: string): boolean => /\.json(?:\.|$)/i.test(path.basename(file));

export function isParsedAt({ name = '', resourceType, trail }: Destination): boolean {
  if (trail.length > 1 && !/json/.test(name)) return false;
  return PARSED_ARGUMENT.test(name) || PARSED_BY_PROVIDER.some((pattern) => pattern.test(`${resourceType} ${name}`));
}

/** The name under which a block saves its content, as far as it is literal. */
function savedAs({ block, name = '' }: Destination): string | undefined {
  if (!block || !/^(?:sensitive_)?content$/.test(name)) return undefined;
  for (const argument of ['filename', 'destination', 'key', 'file', 'name', 'content_type']) {
    const value = attributeOf(block, argument)?.value;
    const last = value?.kind === 'template' ? value.parts.at(-1) : undefined;
    if (last?.kind === 'text' && /[./]/.test(last.text))
      return path.basename(last.text.replace(/^(?:application|text)\//, 'content.'));
  }
  return undefined;
}

/** API Management reads an `openapi` import as YAML, however its file is named. */
function isDeclaredOther({ block, name }: Destination): boolean {
  const format = name === 'content_value' && block && constantString(attributeOf(block, 'content_format')?.value);
  return !!format && !format.includes('json');
}

/** A sentence that only starts with an example: `["a", "b"] picks both`, `["a", and so on]` or `["a", ...]`. */
const isProse = (text: string): boolean =>
  /[\]}][ ,]+\p{L}[^\]}"]*$/u.test(text.slice(-2000)) ||
  /^\s*\[(?:\s*"[^"\n]*"\s*,)+\s*(?:\p{L}+ \S|etc\b|\.\.\.|…)/u.test(head(text));

/** `file` is where the text was read from, and `marker` its heredoc's. */
export function intentOf(text: string, destination: Destination, file?: string, marker?: string): Intent | undefined {
  if (destination.call === 'jsondecode') return file || OPENING.test(head(text)) ? 'parsed' : undefined;
  if (!OPENING.test(head(text))) return undefined;
  const names = [file && path.basename(file), destination.name, savedAs(destination)].filter(
    (name) => name !== undefined,
  );
  if (destination.trail.some((name) => OTHER_ARGUMENT.test(name)) || OTHER_MARKER.test(marker ?? '')) return undefined;
  if (names.some((name) => OTHER_LANGUAGE.test(name)) || isDeclaredOther(destination)) return undefined;
  if (destination.resourceType && isParsedAt(destination)) return 'parsed';
  if (names.some((name) => LENIENT_FILE.test(name))) return undefined;
  if (names.some(hasJsonName) || /json/i.test(marker ?? '') || isParsedAt(destination)) return 'named';
  return SHAPE.test(head(text)) && !isProse(text) ? 'shaped' : undefined;
}

/** Whether a string that starts with this literal text may turn out to be JSON. */
export const mayOpenJson = (text: string): boolean => /^\s*(?:[{[]|"[^"]*"\s*:)/.test(text);
