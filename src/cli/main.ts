#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';

// Each command imports its work inside its action, so that start-up pays for one command only.
const program = new Command('terradelve').description(description).version(version).exitOverride();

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
