#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander';
import { description, version } from '../../package.json';
import { load } from './bundles.ts';
import type { ExplainOptions } from './explain.ts';
import type { MovedOptions } from './moved.ts';
import { tuneEngine } from './tuning.ts';

const program = new Command('terradelve').description(description).version(version).exitOverride();

program
  .command('check')
  .description('find broken JSON in templates, and values that will not reach Terraform as they were meant')
  .argument('[paths...]', 'files and folders to check (default: the working folder)')
  .addOption(
    new Option('--format <format>', 'output format').choices(['text', 'json', 'sarif', 'github']).default('text'),
  )
  .action(async (paths: string[], { format }: { format: 'text' | 'json' | 'sarif' | 'github' }) => {
    tuneEngine('one run');
    const { check } = await load('check');
    process.exitCode = await check(paths, format);
  });

const textOrJson = (): Option =>
  new Option('--format <format>', 'output format').choices(['text', 'json']).default('text');

program
  .command('explain')
  .description("name the real cause of a failure in Terraform's output or log")
  .argument('<file>', 'the output or log, or - for standard input')
  .option('--config <folder>', 'the configuration that the command ran in (default: the working folder)')
  .option('--source <folder>', "the provider's source, if it is not in or above those folders")
  .addOption(textOrJson())
  .action(async (file: string, options: ExplainOptions) => {
    tuneEngine('one run');
    const { explain } = await load('explain');
    process.exitCode = await explain(file, options);
  });

program
  .command('moved')
  .description('find renames and name collisions in a plan, and give the moved blocks')
  .argument('<plan>', 'the output of terraform show -json, or - for standard input')
  .option('--write', "append the blocks to the configuration's moved.tf")
  .option('--config <folder>', "the configuration for --write (default: the working folder, or the plan's)")
  .addOption(textOrJson())
  .action(async (file: string, options: MovedOptions) => {
    tuneEngine('one run');
    const { moved } = await load('moved');
    process.exitCode = await moved(file, options);
  });

program
  .command('dap')
  .description('run the debug adapter on standard input and output')
  .action(async () => (await load('dap')).serveDap());

program
  .command('lsp')
  .description('run the language server on standard input and output')
  // Editors add --stdio and --clientProcessId, which the server's library reads.
  .allowUnknownOption()
  .allowExcessArguments()
  .action(async () => {
    tuneEngine('long');
    const { startServer } = await load('lsp');
    startServer();
  });

// Given no arguments, Commander would count them wrongly under VS Code's Electron.
program.parseAsync(process.argv).catch((error: Error) => {
  // Commander has already printed its own errors, and also ends --help and --version this way.
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else {
    console.error(`terradelve: ${error.message}`);
    process.exitCode = 2;
  }
});
