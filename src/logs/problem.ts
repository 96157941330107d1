import type { AttributePath } from '../flow/address.ts';
import { isSecretName, secretWord } from '../flow/secret-names.ts';

/** One broken rule of the plugin protocol, such as `.tags["a"]: was cty.StringVal("x"), but now null`. */
export interface Problem {
  /** As Terraform prints it, without the first dot. Empty for the whole object. */
  attribute: string;
  path: AttributePath;
  /** The value that was configured or promised, and the one that the provider gave, in HCL's spelling. */
  was?: string;
  now?: string;
  /** What Terraform says of it. */
  text: string;
  /** The log has only the start of its line. */
  isCut?: boolean;
}

const quoted = String.raw`"(?:[^"\\]|\\.)*"`;
const pathThenText = new RegExp(String.raw`^\.((?:${quoted}|[^":]){1,2000}): (.*)$`);
const pathStep = new RegExp(String.raw`([\w-]+)|\[(\d+)\]|\[(${quoted})\]|\[.*\]`, 'g');
const ctyToken = new RegExp(
  String.raw`cty\.(?:StringVal|Number\w+Val|MustParseNumberVal)\((${quoted}|[^()"]*)\)|cty\.(Null|Unknown)Val\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)+|cty\.(?:List|Set|Map)ValEmpty\(cty\.\w+\)|cty\.(True|False)|cty\.\w+Val\((?:\[\]|map\[string\])cty\.Value\{|\}\)`,
  'g',
);
/** Values are kept to this length, and compared on it. */
const maxValue = 4000;

/** Rewrites go-cty's Go syntax for reading. */
function plainValue(text: string): string {
  const closers: string[] = [];
  return text.replace(ctyToken, (token: string, scalar?: string, absent?: string, bool?: string) => {
    if (scalar !== undefined) return token.includes('MustParse') ? scalar.slice(1, -1) : scalar;
    if (absent) return absent === 'Null' ? 'null' : '(known after apply)';
    if (bool) return bool.toLowerCase();
    if (token === '})') return closers.pop() ?? token;
    const [open, close] = /^cty\.(?:Map|Object)/.test(token) ? '{}' : '[]';
    if (token.includes('Empty')) return open! + close!;
    closers.push(close!);
    return open!;
  });
}

export function parseProblem(line: string): Problem {
  const [, attribute = '', said = line] = pathThenText.exec(line) ?? [];
  const path = /^[\w-]+$/.test(attribute)
    ? [attribute]
    : [...attribute.matchAll(pathStep)].map(([, name, index, key]) => name ?? index ?? key?.slice(1, -1));
  const element = /^(?:new )?element "?(.*?)"? has (?:appeared|vanished)$/.exec(said)?.[1];
  if (element !== undefined) path.push(element);

  const value = (text: string | undefined): string | undefined => text && plainValue(text.slice(0, maxValue));
  const changed = /^was (?!known|present|absent)(.*?), but now (.*)$/.exec(said);
  const planned =
    /^planned value (.*?)(?: for a non-computed attribute| does not match config value (.*?)(?: nor prior value .*)?)$/.exec(
      said,
    );
  return {
    attribute: attribute.replace(/\[cty\..*\]/, '[…]'),
    path,
    was: value(changed?.[1] ?? (planned ? (planned[2] ?? 'null') : undefined)),
    now: value(changed?.[2] ?? planned?.[1]),
    text: changed || planned ? '' : plainValue(said.slice(0, maxValue)),
  };
}

const everyQuoted = new RegExp(quoted, 'g');
const halfWord = /(?:^| )(?:c|ct|cty|cty\.(?!(?:True|False|DynamicVal|Empty\w+Val)$)\w*|n|nu|nul)$|\.\.\.$/;
/** The start of a sentence that would have given values, had it been whole. */
const halfSentence = /^(?:was (?!known|present|absent)|planned value (?!for |.* for unknown dynamic))/;

function endsMidway(line: string, { attribute, text }: Problem): boolean {
  if (!attribute) return line.startsWith('.');
  if (text) return halfSentence.test(text) || 'planned value '.startsWith(text) || text.endsWith('...');
  // Of a long value, only the start is used.
  if (line.length >= maxValue) return false;
  const bare = line.replace(everyQuoted, '');
  return bare.includes('"') || bare.split('(').length > bare.split(')').length || halfWord.test(bare);
}

/** As `parseProblem`, for a line that a terminal, a log service or a paste may have cut. */
export function parseLoggedProblem(line: string): Problem {
  const problem = parseProblem(line);
  if (!endsMidway(line, problem)) return problem;
  const was = line.includes(': was null') ? 'null' : undefined;
  return { ...problem, was, now: undefined, text: 'its value changed', isCut: true };
}

export const isEmptyValue = (value: string | undefined): boolean => /^(?:null|""|\[\]|\{\}|false|0)$/.test(value ?? '');

export const shorten = (text: string, length = 120): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** A key that is named like a secret, in an object, a document or a connection string; a URL's password; a PEM key. */
const secretInside = new RegExp(
  String.raw`(?:${secretWord})[\w\\"' ]{0,30}[:=]|://[^\s/:@]{0,100}:[^\s/@]{1,200}@|PRIVATE KEY`,
  'i',
);

/** Says what happened to the value: "from "a" to "b"". Without `showValues` it gives none away. */
export function describeProblem({ attribute, was, now, text }: Problem, showValues: boolean): string {
  const subject = attribute || 'the object';
  const isSecret =
    !showValues || isSecretName(attribute) || [was, now, text].some((value) => secretInside.test(value ?? ''));
  if (was === undefined || now === undefined)
    return `${subject}: ${isSecret ? 'its value changed' : shorten(text, 240)}`;
  if (isSecret) return `${subject}: its value changed`;
  let same = 0;
  while (same < was.length && was[same] === now[same]) same++;
  // Long documents differ somewhere in the middle.
  const from = (value: string): string => shorten(same > 80 ? `…${value.slice(same - 30)}` : value);
  return `${subject}: ${from(was)} became ${from(now)}`;
}
