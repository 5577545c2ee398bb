/**
 * Takes the place of `asd` in a pod. The config, folders, files, limits, DNS, signals and the
 * service port are the pod's real ones. The server behind that port is simulated, in the hub.
 */
import { lookup } from 'node:dns/promises';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { pipeline } from 'node:stream';
import { parseArgs } from 'node:util';
import { SimulatedCluster } from '@/sandbox/aerospike/cluster';
import { Fatal } from '@/sandbox/aerospike/fatal';
import { logLine } from '@/sandbox/aerospike/server';
import { HUB_PORT, NODE_IP } from '../lane/settings';
import { PACE, thisContainer } from './machine';
import { converse, type FromHub, type ToHub } from './messages';

process.title = 'asd';
process.on('SIGUSR1', () => process.abort());

const { values } = parseArgs({
  options: { foreground: { type: 'boolean' }, 'config-file': { type: 'string' } },
});
const config = readFileSync(values['config-file'], 'utf8');
const files = {};
const machine = thisContainer(files);
const { port, seeds } = tryConfig();

const hub = connect(HUB_PORT, NODE_IP).on('close', () => process.exit(1));
const send = converse<FromHub, ToHub>(hub, (message) => {
  if (message.type === 'log') console.error(message.line);
  else if (message.type === 'ready') relayTo(message.port);
  else process.exit(message.code);
});
send({ type: 'start', config, name: machine.name, files });
process.on('SIGTERM', () => send({ type: 'stop' }));
setInterval(resolveSeeds, 500);

/** Only here can the simulator see what the container has, so it is started here first. */
function tryConfig() {
  const trial = new SimulatedCluster({ pace: () => PACE });
  try {
    return trial.launch(config, machine);
  } catch (error) {
    if (!(error instanceof Fatal)) throw error;
    console.error(logLine(error.message));
    process.exit(error.exitCode);
  } finally {
    trial.close();
  }
}

function relayTo(hubPort: number) {
  createServer((client) =>
    pipeline(client, connect(hubPort, NODE_IP), client, () => client.destroy()),
  ).listen(port);
}

async function resolveSeeds() {
  for (const seed of seeds) {
    const host = seed.replace(/:\d+$/, '');
    const found = await lookup(host, 4).catch(() => undefined);
    if (found) send({ type: 'resolved', host, ip: found.address });
  }
}
