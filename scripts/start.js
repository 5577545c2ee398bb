import { build } from './targets.js';

const args = process.argv.slice(2);
const hasCommand = args.length > 0 && !args[0].startsWith('-');
const [command, subcommand] = hasCommand ? args : ['sandbox'];
const servesPages = ['sandbox', 'serve'].includes(command) && subcommand !== 'fault';

await build({ withConsole: servesPages && process.env.NODE_ENV !== 'development' });

// In this process, so that Ctrl-C and the exit code need no relay.
if (!hasCommand) process.argv.splice(2, 0, command);
await import('../dist/gantry.js');
