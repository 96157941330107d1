import path from 'node:path';
import type { Attribute, Block, Node } from '../../hcl/syntax.ts';
import { attributeOf, nodesAt } from '../../hcl/tree.ts';
import { constantValue } from '../../module/evaluation/constant.ts';
import type { FileUse } from '../../module/evaluation/observer.ts';
import { within, type Scope } from '../../module/evaluation/scope.ts';
import { Evaluator } from '../../module/evaluator.ts';
import type { Source } from '../../module/files.ts';
import { defaultInputs, type Inputs } from '../../module/inputs.ts';
import { memoize } from '../../module/memoize.ts';
import { isVariablesFile, type Module } from '../../module/module.ts';
import { placeAt, scopeInside } from '../../module/scope-at.ts';
import { blocksOf, Survey, survey, visitBlock } from '../../module/survey.ts';
import { boolOf, UNKNOWN } from '../../module/value.ts';
import { asConfig, asTemplate, type Workspace } from '../../module/workspace.ts';
import { isConfigFile } from '../job.ts';
import { isTemplateByName } from '../lone-template.ts';
import { upwardsFrom } from '../paths.ts';

/** A place in an open file. */
export interface Cursor {
  workspace: Workspace;
  source: Source;
  offset: number;
  /** The folders of the modules that read the file. */
  readers: string[];
}

/** What stands at a cursor, as one caller sees it. */
export interface Context {
  blocks: Block[];
  attribute?: Attribute;
  /** Outermost first. */
  nodes: Node[];
  /** The scope of the first node, and that of the last. */
  outerScope: Scope;
  scope: Scope;
}

/** Variables are known by their `types` alone, or have the `values` of their defaults and tfvars. */
export type Knowing = 'types' | 'values';

export const isTemplate = ({ path: file }: Source): boolean =>
  !isConfigFile(file) && !isVariablesFile(file) && !file.endsWith('.hcl');

/** The module that a configuration or variable file belongs to. Variable files often sit in a folder below it. */
export function moduleOf({ workspace, source }: Cursor): Module {
  const folders = [...upwardsFrom(path.dirname(source.path))].slice(0, 4);
  return workspace.module(folders.find((folder) => workspace.module(folder).files.length) ?? folders[0]!);
}

/** Secrets stay unknown, so that no hover or preview puts one on a shared screen. */
function shownInputs(module: Module): Inputs {
  const inputs = defaultInputs(module);
  return (variable) => {
    const flags = ['sensitive', 'ephemeral'].flatMap((name) => attributeOf(variable.block, name) ?? []);
    return flags.some(({ value }) => boolOf(constantValue(value)) !== false) ? undefined : inputs(variable);
  };
}

const surveyWithValues = memoize((module: Module): Survey => {
  const observer = new Survey();
  const evaluator = new Evaluator(module, { inputs: shownInputs(module), observer });
  for (const name of module.locals.keys()) evaluator.local(name);
  for (const declaration of blocksOf(module)) visitBlock(evaluator, declaration, true);
  return observer;
});

/** Each time that a module reads or renders a file. */
export const usesIn = (module: Module, knowing: Knowing): { use: FileUse; scope: Scope }[] =>
  (knowing === 'types' ? survey(module) : surveyWithValues(module)).files;

/** A template has a context for each call that renders it. Any other file has one. */
export function contextsAt(cursor: Cursor, knowing: Knowing): Context[] {
  const { source, offset } = cursor;
  if (!isTemplate(source)) {
    const module = moduleOf(cursor);
    const evaluator = new Evaluator(module, knowing === 'values' ? { inputs: shownInputs(module) } : {});
    return [placeAt(evaluator, asConfig(source), offset)];
  }
  const nodes = nodesAt(asTemplate(source).expression, offset);
  return templateScopes(cursor, knowing).map((outerScope) => ({
    blocks: [],
    nodes,
    outerScope,
    scope: scopeInside(outerScope, nodes),
  }));
}

function templateScopes({ workspace, source, readers }: Cursor, knowing: Knowing): Scope[] {
  const byCall = new Map<string, Scope>();
  for (const { use, scope } of readers.flatMap((folder) => usesIn(workspace.module(folder), knowing))) {
    const call = `${use.call.file}:${use.call.start}`;
    if (use.path === source.path && use.render && !byCall.has(call)) byCall.set(call, scope);
  }
  if (byCall.size || !isTemplateByName(source.path)) return [...byCall.values()];
  // Nothing renders it yet, so each name in it is unknown.
  const nowhere = { file: source.path, start: 0, end: 0 };
  const scope = new Evaluator(workspace.module(path.dirname(source.path))).scope(source.path);
  return [within(scope, { template: { call: nowhere, subject: nowhere, render: { variables: UNKNOWN } } })];
}
