import { containers, podPaths } from '@/model/names';
import { hashOf } from './aerospike-pod';
import type { SimulatedPod } from './pod';

export interface ExecOutcome {
  exitCode: number;
  stdout?: string;
  stderr?: string;
}

/** Resolves with that many bytes of input, or with fewer if it ends first. */
type ReadInput = (bytes: number) => Promise<Buffer>;

const CONTROL = `bash ${podPaths.run}/control.sh`;
const CONTROL_CALL = /^(?:save|restart (?<token>\d+)) (?<bytes>\d+)$/;

/** There is no shell in a simulated pod: only Gantry's control script, and `cat` of the config. */
export async function execute(
  { aerospike }: SimulatedPod,
  container: string,
  command: string,
  read: ReadInput,
): Promise<ExecOutcome> {
  const { config, accepted, started } = aerospike.runFolder;
  if (command === `cat ${podPaths.run}/aerospike.conf`) return { exitCode: 0, stdout: config };
  if (container !== containers.server || !command.startsWith(`${CONTROL} `)) {
    return { exitCode: 127, stderr: `This pod is simulated, and cannot run: ${command}\n` };
  }
  const call = command.slice(CONTROL.length + 1);
  if (call === 'status') {
    const stdout = `config-hash=${hashOf(config)}\naccepted=${accepted}\nstarted=${started}\n`;
    return { exitCode: 0, stdout };
  }
  const { token, bytes } = CONTROL_CALL.exec(call)?.groups ?? {};
  if (bytes === undefined) return { exitCode: 1, stderr: `control.sh cannot ${call}\n` };
  const input = await read(Number(bytes));
  if (input.length < Number(bytes) || !hashOf(input.toString())) {
    return { exitCode: 1, stderr: 'the config is incomplete\n' };
  }
  if (token === undefined) aerospike.save({ config: input.toString() });
  else if (Number(token) > aerospike.runFolder.accepted) {
    aerospike.save({ config: input.toString(), accepted: Number(token) });
  }
  return { exitCode: 0 };
}
