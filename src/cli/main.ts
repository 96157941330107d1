#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander';
import { description, version } from '../../package.json';

// Each command imports its work inside its action, so that start-up pays for one command only.
const program = new Command('terradelve').description(description).version(version).exitOverride();

program
  .command('check')
  .description('find broken JSON in templates, and values that will not reach Terraform as they were meant')
  .argument('[paths...]', 'files and folders to check (default: the working folder)')
  .addOption(
    new Option('--format <format>', 'output format').choices(['text', 'json', 'sarif', 'github']).default('text'),
  )
  .action(async (paths: string[], { format }: { format: 'text' | 'json' | 'sarif' | 'github' }) => {
    const { check } = await import('./check.ts');
    process.exitCode = await check(paths, format);
  });

try {
  await program.parseAsync();
} catch (error) {
  // Commander has already printed its own errors, and also ends --help and --version this way.
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(`terradelve: ${(error as Error).message}`);
    process.exitCode = 2;
  }
}
