import assert from 'node:assert/strict';
import path from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { commandLine, enterScript, leaveScript, shellOf } from '../../../src/debug/commands/shells.ts';
import { scratch } from '../../support/scratch.ts';

const awkward = fc.string({ unit: fc.constantFrom(...`a é'"\\$\`!;&|(){}*#~%@,.=-‘’“\n`), minLength: 1 });
const values = fc.sample(awkward, { seed: 2, numRuns: 40 });

for (const [program, ...flags] of [['bash'], ['zsh', '-f'], ['fish', '--no-config'], ['pwsh', '-NoProfile', '-File']]) {
  describe(`lines for ${program}`, () => {
    const shell = shellOf(`/usr/bin/${program}`)!;
    const run = async (script) => {
      const folder = scratch({
        'script.ps1': script,
        'show.cjs': 'console.log(JSON.stringify({ env: process.env, args: process.argv.slice(2) }))',
      });
      return (await execa(program, [...flags, 'script.ps1'], { cwd: folder, lines: true })).stdout.map((line) =>
        JSON.parse(line),
      );
    };

    it('set and remove the variables of a debug terminal, whatever their values', async () => {
      const variables = Object.fromEntries(values.map((value, n) => [`V${n}`, value]));
      const env = { ...variables, PATH: `/it's here${path.delimiter}/not/this` };
      const [inside, after] = await run(
        `${enterScript(shell, env)}node show.cjs\n${leaveScript(shell, env)}\nnode show.cjs\n`,
      );
      assert.deepEqual(
        Object.keys(variables).map((name) => inside.env[name]),
        values,
      );
      assert.equal(inside.env.PATH.split(path.delimiter)[0], "/it's here");
      assert.doesNotMatch(inside.env.PATH, /not\/this/);
      assert.equal(after.env.V0, undefined);
    });

    it("pass a command's arguments unchanged", async () => {
      const args = ['plan', '-target=a.b["c d"]', '-var-file=x.tfvars', ...values];
      assert.deepEqual((await run(commandLine(shell, ['node', 'show.cjs', ...args])))[0].args, args);
    });
  });
}
