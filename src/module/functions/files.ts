import type { Call } from '../../hcl/syntax.ts';
import type { FileUse } from '../evaluation/observer.ts';
import { locate, maybe, type Scope } from '../evaluation/scope.ts';
import { identityOf, resultOf } from '../evaluation/unknowns.ts';
import { ANY, BOOL, STRING } from '../types.ts';
import { bool, string, textOf, type Value } from '../value.ts';
import type { Builtins, Implementation } from './function.ts';
import { candidatesFor, filesMatching, pathOf } from './paths.ts';
import { renderFile, renderString } from './templates.ts';

const useOf = (scope: Scope, node: Call, variables?: Value): FileUse => ({
  call: locate(scope, node),
  subject: locate(scope, node.args[0]!),
  render: variables && { variables, variablesNode: node.args[1] },
});

/** Runs `use` on the file that a path names. Of several that it may name, a world picks one; otherwise all are seen. */
function withFile(
  scope: Scope,
  node: Call,
  args: Value[],
  use: (scope: Scope, use: FileUse) => Value | undefined,
): Value | undefined {
  const { module, world } = scope.evaluator;
  const path = pathOf(scope, args[0]);
  if (!path) return undefined;
  const open = (inner: Scope, file: string): Value | undefined => {
    const source = module.workspace.read(file);
    if ('problem' in source && source.problem === 'missing' && inner.guard && !inner.uncertain)
      inner.guard.failed = true;
    return use(inner, Object.assign(useOf(scope, node, args[1]), { path: file, source, found: path.found }));
  };
  const files = candidatesFor(scope, path);
  if (path.found !== 'guessed') return open(scope, files[0]!);
  if (!world) {
    const results = files.flatMap((file) => open(maybe(scope), file) ?? []);
    return resultOf(scope, STRING, [...args, ...results]);
  }
  // Under try(), one more option is that no file has the name.
  const options = files.length + (scope.guard ? 1 : 0);
  const choice = options ? world.choose(`file ${identityOf(args[0]!) ?? path.pattern}`, options) : undefined;
  if (choice === files.length && scope.guard) scope.guard.failed = true;
  const file = files[choice ?? -1];
  return file ? open(scope, file) : undefined;
}

const file: Implementation = (args, scope, node) =>
  withFile(scope, node, args.slice(0, 1), (inner, use) => {
    scope.evaluator.observer?.file?.(use, inner);
    if (!use.source || 'problem' in use.source) return undefined;
    const { path, text, encoding } = use.source;
    const pieces = [{ text, at: { file: path, start: 0, end: text.length } }];
    // Unlike templatefile(), file() keeps a byte order mark.
    if (encoding) pieces.unshift({ text: '\uFEFF', at: { file: path, start: 0, end: 0 } });
    return { kind: 'string', pieces, origin: node, file: path };
  });

const fileExists: Implementation = ([value], scope) => {
  const path = pathOf(scope, value);
  if (!path || path.found === 'guessed') return undefined;
  const source = scope.evaluator.module.workspace.read(path.pattern);
  return bool(!('problem' in source && source.problem === 'missing'));
};

const fileSet: Implementation = ([folder, pattern], scope) => {
  const [path, glob] = [pathOf(scope, folder), textOf(pattern)?.replace(/^\.?\//, '')];
  if (!path || path.found === 'guessed' || !glob) return undefined;
  const files = filesMatching(scope.evaluator.module.workspace, path.pattern, glob);
  // No match may only mean that the files have yet to be made.
  return files?.length ? { kind: 'set', items: files.map((name) => string(name)) } : undefined;
};

export const fileFunctions = (): Builtins => ({
  file: { type: STRING, run: file },
  templatefile: {
    type: ANY,
    run: (args, scope, node) => args[1] && withFile(scope, node, args, (inner, use) => renderFile(inner, use, node)),
  },
  templatestring: {
    type: ANY,
    run: ([text, variables], scope, node) => variables && renderString(scope, text!, useOf(scope, node, variables)),
  },
  fileexists: { type: BOOL, run: fileExists },
  fileset: { type: { kind: 'set', element: STRING }, run: fileSet },
  abspath: { type: STRING, run: ([value], scope) => (pathOf(scope, value)?.found === 'exact' ? value : undefined) },
});
