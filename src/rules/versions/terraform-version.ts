import path from 'node:path';
import type { Module } from '../../module/module.ts';

const ALONE = /^\s*v?(\d+\.\d+\.\d+)\s*$/;
/** The files in which tfenv, tofuenv, tenv and asdf look for the version to run, in a folder and those above it. */
const PINS: [name: string, RegExp][] = [
  ['.terraform-version', ALONE],
  ['.opentofu-version', ALONE],
  ['.tool-versions', /^(?:terraform|opentofu)[ \t]+(\d+\.\d+\.\d+)(?!\S)/m],
];
const STATES = [path.join('.terraform', 'terraform.tfstate'), 'terraform.tfstate'];

/** The lock file has no version for Terraform itself. A version manager's file may, or a state that it wrote. */
export function terraformVersionOf({ workspace, folder }: Module): string | undefined {
  const versionIn = (file: string, pattern: RegExp): string | undefined => {
    const source = workspace.read(file);
    return 'text' in source ? pattern.exec(source.text)?.[1] : undefined;
  };
  for (let above = folder, below = ''; above !== below; [above, below] = [path.dirname(above), above]) {
    for (const [name, pattern] of PINS) {
      const version = versionIn(path.join(above, name), pattern);
      if (version) return version;
    }
  }
  return STATES.map((name) => versionIn(path.join(folder, name), /"terraform_version":\s*"(\d+\.\d+\.\d+)"/)).find(
    Boolean,
  );
}
