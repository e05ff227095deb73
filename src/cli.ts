#!/usr/bin/env node
import type { Command } from './cli/command';
import { messageOf, UsageError } from './errors';

const commands: Record<string, () => Promise<{ run: Command }>> = {
  check: () => import('./cli/check'),
  fix: () => import('./cli/fix'),
};

try {
  const [name = '', ...args] = process.argv.slice(2);
  const command = commands[name];
  if (!command) throw new UsageError('See --help.');
  process.exitCode = await (await command()).run(args);
} catch (error) {
  process.stderr.write(
    `secrets-preflight: ${process.env.PREFLIGHT_DEBUG && error instanceof Error ? error.stack : messageOf(error)}\n`,
  );
  process.exitCode = 2;
}
