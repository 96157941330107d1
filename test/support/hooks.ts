import path from 'node:path';
import { requirePrograms } from '../../scripts/toolchain.ts';
import { scratch } from './scratch.ts';

requirePrograms('go', 'dlv', 'terraform', 'tofu', 'terragrunt', 'code-server', 'pwsh', 'fish', 'zsh', 'groovy', 'make');

// Terraform must not read the developer's settings, nor call home.
for (const name of Object.keys(process.env)) if (name.startsWith('TF_')) delete process.env[name];
process.env.CHECKPOINT_DISABLE = '1';
process.env.TF_CLI_CONFIG_FILE = path.join(scratch({ terraformrc: '' }), 'terraformrc');

export const mochaHooks = {
  beforeEach(this: Mocha.Context) {
    // A browser's focus and timing are not ours to control.
    if (this.currentTest?.file?.includes(path.join('test', 'extension'))) this.currentTest.retries(1);
  },
};
