import { Command } from 'commander';
import { VERSION } from '@/model/version';
import { crdsCommand } from './commands/crds';
import { importCommand } from './commands/import';
import { sandboxCommand } from './commands/sandbox';
import { planCommand } from './commands/plan';
import { serveCommand } from './commands/serve';
import { validateCommand } from './commands/validate';

const program = new Command('gantry')
  .description('A web console, REST API and Kubernetes operator for Aerospike Community Edition')
  .version(VERSION)
  .enablePositionalOptions()
  .addCommand(sandboxCommand())
  .addCommand(validateCommand())
  .addCommand(planCommand())
  .addCommand(importCommand())
  .addCommand(crdsCommand())
  .addCommand(serveCommand());

try {
  await program.parseAsync();
} catch (error) {
  const isDebugging = process.env.LOG_LEVEL === 'debug';
  console.error('gantry:', error instanceof Error && !isDebugging ? error.message : error);
  process.exit(1);
}
