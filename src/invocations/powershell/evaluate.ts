import { decimal } from '../../module/decimal.ts';
import { isUnknown, scalar, stringOf, truthOf } from '../data.ts';
import { branch, combine, equality, not, OPAQUE, type Truth } from '../facts.ts';
import { pathText } from '../paths.ts';
import * as t from '../text.ts';
import { member, operate } from './operators.ts';
import { runCommand } from './run.ts';
import { itemsOf, printed, styleWithin, type PowerShell, type Value } from './state.ts';
import type { Node, StringNode } from './syntax.ts';

/** Runs statements, adding what they give to the output. */
export function runAll(ps: PowerShell, nodes: Node[]): void {
  for (const node of nodes) if (!ps.ended) ps.trace.step(() => run(ps, node));
}

export function collect(ps: PowerShell, body: () => void): Value[] {
  const { output } = ps;
  ps.output = [];
  body();
  const result = ps.output;
  ps.output = output;
  return result;
}

function run(ps: PowerShell, node: Node): void {
  const emit = (values: Value[]): void => void (ps.output = [...ps.output.slice(-1000), ...values]);
  switch (node.kind) {
    case 'function':
      return void ps.functions.set(node.name.toLowerCase(), node.block);
    case 'assignment': {
      const { target, operator, value } = node;
      const sum: Node = { ...node, kind: 'operation', operator: operator.slice(0, -1), operands: [target, value] };
      return assign(ps, target, evaluate(ps, operator === '=' ? value : sum));
    }
    case 'if':
      return branch(ps, truth(ps, node.condition), (state, holds) => {
        const arm = holds ? node.then : node.otherwise;
        if (arm) runAll(state, arm.kind === 'block' ? arm.body : [arm]);
      });
    case 'switch': {
      const arms = node.arms.map(({ body }) => (state: PowerShell) => {
        runAll(state, body);
        if (state.ended === 'break') state.ended = undefined;
      });
      return void Object.assign(ps, ps.trace.explore(ps, arms));
    }
    case 'loop': {
      const list = node.name && node.header[0] ? evaluate(ps, node.header[0]) : undefined;
      const before = new Map(ps.variables);
      if (!list) collect(ps, () => runAll(ps, node.header));
      for (const item of list ? itemsOf(list) : [undefined]) {
        if (item) ps.variables.set(node.name!.toLowerCase(), item);
        runAll(ps, node.block.body);
        if (ps.ended === 'continue') ps.ended = undefined;
      }
      if (ps.ended === 'break') ps.ended = undefined;
      if (list?.kind === 'list') return;
      for (const [name, value] of before)
        if (ps.variables.get(name) !== value) ps.variables.set(name, ps.unknown(node));
      return;
    }
    case 'jump':
      if (node.value) runAll(ps, [node.value]);
      return void (ps.ended = node.keyword);
    case 'command':
      return emit(runCommand(ps, node, undefined));
    case 'pipeline': {
      const [first, ...rest] = node.stages as [Node, ...Node[]];
      const input = collect(ps, () => run(ps, first));
      return emit(
        rest.reduce((values, stage) => (stage.kind === 'command' ? runCommand(ps, stage, values) : values), input),
      );
    }
    default:
      return node.kind === 'group' && node.opening === '{' ? runAll(ps, node.body) : emit(itemsOf(evaluate(ps, node)));
  }
}

export function evaluate(ps: PowerShell, node: Node): Value {
  return ps.trace.boundedData(ps.trace.step(() => valueOf(ps, node)) ?? ps.unknown(node));
}

const variableName = (name: string): string => name.toLowerCase().replace(/^(?:script|global|local):/, '');

function valueOf(ps: PowerShell, node: Node): Value | undefined {
  switch (node.kind) {
    case 'string':
      return stringOf(interpolate(ps, node).text);
    case 'number': {
      const text = t.respell(ps.text(node), decimal(node.text));
      return /[a-z]/i.test(node.text)
        ? undefined
        : { kind: 'scalar', text: t.flat(text) === node.text ? text : t.because('number', text) };
    }
    case 'variable': {
      const name = variableName(node.name);
      if (/^(?:true|false|null)$/.test(name)) return scalar(JSON.parse(name) as boolean, ps.at(node));
      const text =
        name === 'pwd' && ps.cwd
          ? pathText(ps.cwd, ps.at(node))
          : name.startsWith('env:') && ps.env.get(node.name.slice(4))?.text;
      return text ? stringOf(text) : ps.variables.get(name);
    }
    case 'type':
      return undefined;
    case 'block':
      return { kind: 'closure', block: node };
    case 'list':
      return { kind: 'list', items: node.items.map((item) => evaluate(ps, item)) };
    case 'table': {
      const entries = node.entries.map(({ key, value }) => [keyOf(ps, key), evaluate(ps, value)] as const);
      return entries.some(([key]) => key === undefined)
        ? undefined
        : { kind: 'map', entries: new Map(entries as [string, Value][]) };
    }
    case 'member':
      return member(ps, node);
    case 'operation':
      return operate(ps, node);
  }
  if (node.kind === 'group' && node.opening === '(' && node.body[0]) return evaluate(ps, node.body[0]);
  const items = collect(ps, () => runAll(ps, node.kind === 'group' ? node.body : [node]));
  if (node.kind === 'group' && node.opening === '@(') return { kind: 'list', items };
  return items.length > 1 ? { kind: 'list', items } : items[0];
}

export const keyOf = (ps: PowerShell, node: Node): string | undefined =>
  t.known(printed(evaluate(ps, node), ps.at(node)));

export function interpolate(ps: PowerShell, node: StringNode): t.Word {
  const pieces = node.parts.flatMap((part) => {
    if (part.kind !== 'characters') {
      const [value, at, separator] = [evaluate(ps, part), ps.at(part), ps.variables.get('ofs')];
      const text = separator
        ? t.join(
            itemsOf(value).map((item) => printed(item, at)),
            printed(separator, at),
          )
        : printed(value, at);
      return t.expanded(text, at, 'shell');
    }
    const written = ps.text(part);
    if (!part.text)
      return written.map((piece): t.Piece => ({ ...piece, text: '', removed: /['‘’]/.test(piece.text) ? "'" : '"' }));
    return part.end - part.start === part.text.length ? written : t.respell(written, part.text);
  });
  const site = ps.text(node).find((piece) => !piece.via?.length)?.site;
  return t.word(ps.trace.bounded(pieces), ps.at(node), styleWithin(site ? site.escape : (text) => text));
}

export function assign(ps: PowerShell, target: Node, value: Value): void {
  if (target.kind === 'operation' && target.operands[0]) {
    // A typed variable, as in `[string[]]$names = 'a'`.
    assign(ps, target.operands[0], target.operator.endsWith('[]]') ? { kind: 'list', items: itemsOf(value) } : value);
  } else if (target.kind === 'list') for (const item of target.items) assign(ps, item, ps.unknown(item));
  else if (target.kind === 'member') {
    const [holder, key] = [evaluate(ps, target.target), keyOf(ps, target.key)];
    const isKnown = holder.kind === 'map' && key !== undefined;
    assign(
      ps,
      target.target,
      isKnown ? { kind: 'map', entries: new Map(holder.entries).set(key, value) } : ps.unknown(target),
    );
  } else if (target.kind === 'variable' && /^env:/i.test(target.name)) {
    const [name, at] = [target.name.slice(4), ps.at(target)];
    const text = printed(value, at);
    const isBraced = t.flat(ps.text(target)).endsWith('}');
    const end = at.end - (isBraced ? 1 : 0);
    if (t.flat(text))
      ps.env.set(name, { ...t.wordOf(text, at), name: { ...at, start: end - name.length, end, text: name } });
    else ps.env.delete(name);
  } else if (target.kind === 'variable') {
    const name = variableName(target.name);
    ps.variables.set(name, value);
    if (name === 'psnativecommandargumentpassing')
      ps.passing = /legacy/i.test(t.flat(printed(value, ps.at(target)))) ? 'legacy' : 'standard';
  }
}

function truth(ps: PowerShell, node: Node): Truth {
  if (node.kind === 'group' && node.body.length === 1) return truth(ps, node.body[0]!);
  if (node.kind === 'operation') {
    const { operator, operands } = node;
    if (operator === '!' || operator === '-not') return not(truth(ps, operands[0]!));
    if (operator === '-and' || operator === '-or')
      return combine(
        operands.map((item) => ps.facts.answer(truth(ps, item))),
        operator === '-or',
      );
    if (operator === '-eq' || operator === '-ne') {
      const [left, right] = operands.map((item) =>
        t.mapCharacters(printed(evaluate(ps, item), ps.at(item)), (text) => text.toLowerCase()),
      );
      return operator === '-eq' ? equality(left!, right!) : not(equality(left!, right!));
    }
  }
  const value = evaluate(ps, node);
  return isUnknown(value) && (node.kind === 'operation' || node.kind === 'member') ? OPAQUE : truthOf(value);
}
