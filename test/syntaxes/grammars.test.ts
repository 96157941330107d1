import assert from 'node:assert/strict';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import oniguruma from 'vscode-oniguruma';
import textmate from 'vscode-textmate';
import { projectRoot } from '../../scripts/toolchain.ts';

const folder = path.join(projectRoot, 'syntaxes');
const grammars = readdirSync(folder)
  .filter((name) => name.endsWith('.tmLanguage.json'))
  .map((name) => JSON.parse(readFileSync(path.join(folder, name), 'utf8')));

// Stands for the grammar of the HashiCorp and OpenTofu extensions, which has a heredoc rule of its own.
const otherExtension = {
  scopeName: 'source.hcl.terraform',
  patterns: [
    { name: 'comment.line.hcl', match: '#.*$' },
    { name: 'string.quoted.double.hcl', begin: '"', end: '"' },
    { name: 'string.unquoted.heredoc.hcl', begin: '<<-?(\\w+)\\s*$', end: '^\\s*\\1\\s*$' },
  ],
};

const wasm = readFileSync(createRequire(import.meta.url).resolve('vscode-oniguruma/release/onig.wasm'));
const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async (scope) => [...grammars, otherExtension].find((grammar) => grammar.scopeName === scope),
  getInjections: (scope) => (scope.startsWith('source.hcl.') ? ['tftpl.heredoc.injection'] : []),
});

/** Each line, then its tokens with their innermost scopes. */
async function tokenize(scope, text) {
  const grammar = await registry.loadGrammar(scope);
  let state = textmate.INITIAL;
  return text.split('\n').flatMap((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    const rows = tokens
      .map(({ startIndex, endIndex, scopes }) => [line.slice(startIndex, endIndex).trim(), scopes.at(-1)])
      .filter(([token, innermost]) => token && innermost !== scope);
    return [`> ${line}`, ...rows.map(([token, innermost]) => `    ${token.padEnd(24)} ${innermost}`)];
  });
}

describe('grammars', () => {
  for (const [fixture, scope] of [
    ['policy.json.tftpl', 'source.tftpl'],
    ['script.sh.tftpl', 'source.tftpl'],
    ['heredocs.tf', 'source.hcl.terradelve'],
    ['heredocs.tf', 'source.hcl.terraform'],
  ]) {
    it(`colours ${fixture} as ${scope} (UPDATE_SNAPSHOTS=1 rewrites the snapshot)`, async () => {
      const text = readFileSync(path.join(import.meta.dirname, 'fixtures', fixture), 'utf8').trimEnd();
      const actual = `${(await tokenize(scope, text)).join('\n')}\n`;
      const snapshot = path.join(import.meta.dirname, 'snapshots', `${fixture}.${scope.split('.').at(-1)}.txt`);
      if (process.env.UPDATE_SNAPSHOTS) writeFileSync(snapshot, actual);
      assert.equal(actual, readFileSync(snapshot, 'utf8'));
    });
  }
});
