import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { execa } from 'execa';
import { strFromU8, unzipSync } from 'fflate';
import { packagedExtension, projectRoot } from '../../scripts/toolchain.ts';
import { allRules } from '../../src/analysis/all-rules.ts';
import { scratch } from '../support/scratch.ts';

function unpack(vsix: string) {
  const entries = Object.entries(unzipSync(readFileSync(vsix))).filter(([name]) => name.startsWith('extension/'));
  const files = new Map(entries.map(([name, bytes]) => [name.slice('extension/'.length), bytes]));
  return { files, text: (name: string) => strFromU8(files.get(name)!) };
}

const linksIn = (markdown: string) => [...markdown.matchAll(/\]\(([^)#]+)/g)].map(([, target]) => target);

describe('the .vsix', () => {
  let vsix: ReturnType<typeof unpack>;
  before(() => (vsix = unpack(packagedExtension)));

  it('is under 6 MB, and holds only bundles, grammars and the manual', () => {
    assert.ok(statSync(packagedExtension).size < 6e6);
    const needed = [
      /^(?:package\.json|readme\.md|changelog\.md|LICENSE\.txt)$/,
      /^dist\/(?:.*\.c?js|package\.json|main\.wasm\.gz|THIRD-PARTY-NOTICES\.txt)$/,
      /^syntaxes\/.*\.json$/,
      /^docs\/.*\.(?:md|png)$/,
    ];
    const others = [...vsix.files.keys()].filter((name) => !needed.some((kind) => kind.test(name)));
    assert.deepEqual(others, []);
  });

  it('holds each file that the manifest names, and each page that a finding leads to', () => {
    const { main, icon, contributes } = JSON.parse(vsix.text('package.json'));
    const contributed = JSON.stringify(contributes).match(/(?<="(?:\.\/)?)(?:syntaxes|docs)\/[^"]+/g)!;
    const pages = allRules.map(({ id }) => `docs/rules/${id}.md`);
    const linked = pages.flatMap((page) =>
      linksIn(vsix.text(page))
        .filter((target) => /^[\w./-]+\.md$/.test(target))
        .map((target) => path.posix.join('docs/rules', target)),
    );
    const missing = [main, icon, ...contributed, ...linked].filter((name) => !vsix.files.has(name));
    assert.deepEqual(missing, []);
  });

  it('loads little at activation', () => {
    const loaded = new Set(['dist/extension.cjs']);
    for (const file of loaded) {
      // Not the require() after an arrow, which is a dynamic import.
      for (const [, name] of vsix.text(file).matchAll(/(?<!=>\w*\(?)require\("(\.[^"]*)"\)/g))
        loaded.add(path.posix.join(path.posix.dirname(file), name));
    }
    const size = [...loaded].reduce((sum, file) => sum + vsix.files.get(file)!.length, 0);
    assert.ok(loaded.size > 1 && size < 80_000, `${size} bytes in ${[...loaded]}`);
  });

  it('carries the licence of each bundled package, and of each Go module in the WebAssembly', () => {
    const notices = vsix.text('dist/THIRD-PARTY-NOTICES.txt');
    // One each from the extension, the command, a package's own dependencies, and the worker.
    for (const name of ['vscode-languageclient', 'commander', 'cross-spawn', '@cdktf/hcl2json'])
      assert.match(notices, new RegExp(`^${name} \\d`, 'm'));
    assert.ok(notices.includes(readFileSync(path.join(projectRoot, 'node_modules/commander/LICENSE'), 'utf8')));
    assert.match(notices, /Mozilla Public License Version 2\.0/);
    assert.doesNotMatch(notices, /^mocha |^Licence: (?:undefined|.*GPL)/m);

    const wasm = gunzipSync(vsix.files.get('dist/main.wasm.gz')!).toString('latin1');
    const modules = wasm.match(/(?<=^dep\t)\S+?(?=(?:\/v\d+)?\t)/gm)!;
    const unlisted = modules.filter((module) => !notices.includes(`${module}, in main.wasm.gz`));
    assert.deepEqual(unlisted, []);
  });

  it("takes the repository's URL for the Marketplace", async () => {
    const [url, out] = ['https://github.com/example/terradelve', path.join(scratch(), 'marketplace.vsix')];
    await execa('tsx', ['scripts/package.ts', url, '--out', out], { cwd: projectRoot, preferLocal: true });
    const { text } = unpack(out);
    assert.equal(JSON.parse(text('package.json')).repository, url);
    const links = linksIn(text('readme.md'));
    assert.ok(links.includes(`${url}/raw/HEAD/docs/images/breakpoint.png`));
    assert.ok(links.every((link) => link.startsWith('https://')));
  });
});
