import type { ParameterExpansionPart, ParameterOperation, SimpleExpansionPart } from 'unbash';
import { equality } from '../facts.ts';
import { pathText } from '../paths.ts';
import * as t from '../text.ts';
import { units, type Unit } from './fields.ts';
import { isSimplePattern, patternSource } from './patterns.ts';
import { expandPattern, expandValue, type Expander } from './words.ts';

/** What `$name` or `${name…}` gives, or nothing when that is unknown. */
export function parameter(
  expander: Expander,
  part: SimpleExpansionPart | ParameterExpansionPart,
  isBare: boolean,
  unknown: t.Text,
): Unit[] | undefined {
  const { shell, location } = expander;
  const { parameter: name = part.text.slice(1), index, prefix, operation } = part as Partial<ParameterExpansionPart>;
  const kind = isBare ? 'expanded' : 'quoted';
  const spread = /^[@*]$/.exec(index?.text ?? name)?.[0];
  let values = lookUp(expander, name)?.map(t.unquoted);
  const keys = shell.variables.get(name)?.keys;
  if (!spread && values) {
    const key = index ? t.known(expandValue(shell, index).text) : '0';
    const position = keys ? keys.indexOf(key ?? '') : Number(key);
    values = Number.isInteger(position) && !(keys && position < 0) ? [values.at(position) ?? []] : undefined;
  }
  if (prefix === '!' && spread && keys) values = keys.map((key) => t.literal(key, location));
  else if (prefix) {
    const size = spread ? values?.every(t.known) && values.length : t.known(values?.[0])?.length;
    return prefix === '#' && typeof size === 'number' ? units(t.literal(String(size), location), kind) : undefined;
  }
  if (operation?.type === 'Default' && !operation.operator.endsWith('?')) {
    const isEmpty = values ? equality(values.flat(), []) : { subject: `$${name}`, equals: '' };
    const answer = shell.facts.answer(isEmpty);
    const { operator, operand } = operation;
    const isSet = shell.variables.has(name) && !operator.startsWith(':');
    // An empty default only keeps `set -u` quiet: it is not a value that the script expects.
    const isMissing =
      typeof answer === 'boolean' ? answer && !isSet : !!operand.text && shell.trace.choose([true, false]);
    if (operand.text) shell.facts = shell.facts.assuming(answer, isMissing);
    if (isMissing !== operator.endsWith('+')) {
      const given = expander.parts(operand, isBare ? 'bare' : 'double');
      if (operator.endsWith('=')) shell.set(name, [expander.word(given.map(({ piece }) => piece))]);
      return given.map((unit) => (unit.kind === 'bare' ? { ...unit, kind } : unit));
    }
    if (operator.endsWith('+')) return [];
  } else if (operation && operation.type !== 'Default') {
    const changed =
      spread && operation.type === 'Slice' ? undefined : values?.map((v) => change(expander, v, operation));
    if (!changed?.every((value) => value !== undefined)) return undefined;
    values = changed;
  }
  if (!values)
    return units(
      unknown.map((piece) => ({ ...piece, hole: { label: `$${name}` } })),
      kind,
    );
  const joins = spread === '*' && !isBare;
  const separator = joins ? (t.known(shell.variables.get('IFS')?.values[0]?.text) ?? ' ').slice(0, 1) : ' ';
  const between = units(t.literal(separator, location), joins ? 'quoted' : 'boundary');
  return values.flatMap((value, i) => [
    ...(i ? between : []),
    ...units(value.length ? value : t.literal('', location), kind),
  ]);
}

function lookUp({ shell, location }: Expander, name: string): t.Text[] | undefined {
  const variable = shell.variables.get(name);
  if (variable) return variable.values.map(({ text }) => text);
  if (name === '@' || name === '*') return shell.args?.map(({ text }) => text);
  if (/^[1-9]\d*$/.test(name)) {
    const isKnown = shell.args?.slice(0, Number(name)).every(({ text }) => t.shown(text) !== '$@');
    return isKnown ? [shell.args![Number(name) - 1]?.text ?? []] : undefined;
  }
  const special = new Map([
    ['0', shell.name],
    ['BASH_SOURCE', shell.script.file],
    ['PWD', shell.cwd],
    ['OLDPWD', shell.previousFolder],
  ]).get(name);
  return special === undefined ? undefined : [pathText(special, location)];
}

function change({ shell }: Expander, value: t.Text, operation: ParameterOperation): t.Text | undefined {
  const characters = t.flat(value);
  if (operation.type === 'CaseModification' && operation.operator.length === 2 && !operation.operand) {
    return t.mapCharacters(value, (text) => (operation.operator === '^^' ? text.toUpperCase() : text.toLowerCase()));
  }
  if (operation.type === 'Slice' && !characters.includes(t.HOLE)) {
    const [offset, length] = [operation.offset, operation.length].map(
      (n) => n && Number(t.known(expandValue(shell, n).text)),
    );
    if (Number.isNaN(offset) || Number.isNaN(length)) return undefined;
    const from = offset! < 0 ? characters.length + offset! : offset!;
    return t.slice(
      value,
      from,
      length === undefined ? Infinity : length < 0 ? characters.length + length : from + length,
    );
  }
  if (operation.type !== 'Remove' && operation.type !== 'Replace') return undefined;
  const pattern = expandPattern(shell, operation.type === 'Remove' ? operation.operand : operation.pattern);
  if (pattern === undefined || !isSimplePattern(pattern, characters) || characters.includes(t.HOLE)) return undefined;
  const source = patternSource(pattern, operation.operator === '#');
  if (operation.type === 'Remove') {
    if (operation.operator[0] === '#')
      return t.slice(value, new RegExp(`^${source}`).exec(characters)?.[0].length ?? 0);
    const kept = new RegExp(`^([^]*${operation.operator === '%%' ? '?' : ''})${source}$`).exec(characters)?.[1];
    return t.slice(value, 0, kept?.length);
  }
  const replacement = expandValue(shell, operation.replacement).text.filter((piece) => !piece.removed);
  const anchored = { '/': source, '//': source, '/#': `^${source}`, '/%': `${source}$` }[operation.operator];
  let count = 0;
  return t.replace(value, new RegExp(anchored, 'g'), (_, matched) =>
    count++ && operation.operator !== '//' ? matched : replacement,
  );
}
