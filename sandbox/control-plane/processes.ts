import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SandboxError } from '../sandbox-error';

const STOP_DEADLINE_MS = 10_000;

/** Reads lists of process ids until its input closes, which happens however its parent ends. */
const WATCHDOG = 'while read -r line; do pids=$line; done; [ -z "$pids" ] || kill -9 $pids';

export interface Program {
  name: string;
  /** The command and its arguments. */
  command: string[];
  env?: NodeJS.ProcessEnv;
  /** Writes to this process's output, and not to `logs/<name>.log`. */
  showOutput?: boolean;
}

export interface RunningProgram {
  pid: number | undefined;
  /** Resolves, with what to tell the user, if the program ends without being asked to. */
  died: Promise<SandboxError>;
  signal(signal: NodeJS.Signals): void;
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/** With the id, this tells a process from a later one that got the same id. */
function startTime(pid: number): string | undefined {
  try {
    const [state, ...fields] = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    return state === 'Z' ? undefined : fields[18];
  } catch {
    return undefined;
  }
}

/** Child processes that never outlive this one, not even when it is killed. */
export class ProcessGroup {
  private readonly running = new Map<ChildProcess, RunningProgram>();
  private readonly logged = new Set<string>();
  private isClosed = false;
  private readonly watchdog = spawn('/bin/sh', ['-c', WATCHDOG], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });

  private constructor(private readonly folder: string) {
    this.watchdog.stdin.on('error', () => undefined);
  }

  /** First ends whatever an earlier group in this folder left behind. The caller owns the folder. */
  static async open(folder: string): Promise<ProcessGroup> {
    mkdirSync(join(folder, 'logs'), { recursive: true });
    const record = join(folder, 'processes');
    for (const line of existsSync(record) ? readFileSync(record, 'utf8').split('\n') : []) {
      const [pid, started] = line.split(' ');
      const isLeftOver = () => started !== undefined && startTime(Number(pid)) === started;
      if (isLeftOver()) process.kill(Number(pid), 'SIGKILL');
      while (isLeftOver()) await sleep(20);
    }
    return new ProcessGroup(folder);
  }

  start({ name, command: [file = '', ...args], env, showOutput }: Program): RunningProgram {
    if (this.isClosed) throw new SandboxError(`${name} was not started: the sandbox is stopping.`);
    const logFile = join(this.folder, 'logs', `${name}.log`);
    const output = showOutput ? 'inherit' : openSync(logFile, this.logged.has(name) ? 'a' : 'w');
    this.logged.add(name);
    // Detached, so that Ctrl-C reaches only this process, which then stops them in order.
    const child = spawn(file, args, { env, detached: true, stdio: ['ignore', output, output] });
    if (output !== 'inherit') closeSync(output);

    const ended = new Promise<string>((resolve) => {
      child.once('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
      child.once('error', (error) => resolve(error.message));
    });
    let expected = false;
    const died = new Promise<SandboxError>((resolve) => {
      void ended.then((how) => {
        this.running.delete(child);
        this.record();
        if (expected) return;
        const lastWords = showOutput ? '' : `\n${lastLines(logFile)}\nIts log is ${logFile}`;
        resolve(new SandboxError(`${name} stopped (${how}).${lastWords}`));
      });
    });

    const program: RunningProgram = {
      pid: child.pid,
      died,
      signal: (signal) => void child.kill(signal),
      async stop(signal = 'SIGTERM') {
        expected = true;
        child.kill(signal);
        child.kill('SIGCONT');
        const deadline = setTimeout(() => child.kill('SIGKILL'), STOP_DEADLINE_MS);
        await ended;
        clearTimeout(deadline);
      },
    };
    this.running.set(child, program);
    this.record();
    return program;
  }

  /** Stops them in the reverse order of their starts. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const program of [...this.running.values()].reverse()) await program.stop();
    this.watchdog.stdin.end();
  }

  private record() {
    const pids = [...this.running.keys()].flatMap(({ pid }) => pid ?? []);
    this.watchdog.stdin.write(`${pids.join(' ')}\n`);
    const lines = pids.map((pid) => `${pid} ${startTime(pid)}`);
    writeFileSync(join(this.folder, 'processes'), lines.join('\n'));
  }
}

function lastLines(file: string): string {
  return readFileSync(file, 'utf8').trimEnd().split('\n').slice(-5).join('\n');
}

/** Polls until `isReady`, and fails at once if the program dies first. */
export async function untilReady(
  program: RunningProgram,
  name: string,
  isReady: () => Promise<boolean>,
): Promise<void> {
  const deadline = Date.now() + 180_000;
  while (!(await isReady())) {
    const death = await Promise.race([program.died, sleep(100)]);
    if (death) throw death;
    if (Date.now() > deadline) throw new SandboxError(`${name} was not ready after 3 minutes.`);
  }
}
