import {
  untilReady,
  type Program,
  type ProcessGroup,
  type RunningProgram,
} from './control-plane/processes';
import { reservePort } from './ports';
import type { SandboxError } from './sandbox-error';

export interface GantryOptions extends Pick<Program, 'env' | 'showOutput'> {
  processes: ProcessGroup;
  /** The path of `dist/gantry.js`. */
  bundle: string;
  kubeconfig: string;
  /** 0 picks a free one. */
  port: number;
  webhooks: boolean;
  /** More flags for `gantry serve`. */
  flags: string[];
  onDeath?: (error: SandboxError) => void;
}

/** `gantry serve` on a sandbox, as a process of its own that keeps its ports when it is restarted. */
export class GantryProcess {
  private program?: RunningProgram;

  private constructor(
    private readonly options: GantryOptions,
    readonly port: number,
    private readonly webhookPort: number,
  ) {}

  static async create(options: GantryOptions): Promise<GantryProcess> {
    return new GantryProcess(options, options.port || (await reservePort()), await reservePort());
  }

  /** Its log is `logs/<name>.log` in the process group's folder. */
  get name(): string {
    return `gantry-${this.port}`;
  }

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  get pid(): number | undefined {
    return this.program?.pid;
  }

  /** Resolves once it is ready. These flags win over the options', for this run alone. */
  async start(flags: string[] = []): Promise<void> {
    const { processes, bundle, kubeconfig, webhooks, env, showOutput, onDeath } = this.options;
    const command = [
      ...[process.execPath, bundle, 'serve', '--simulated', '--dial=direct', '--host=127.0.0.1'],
      ...[`--kubeconfig=${kubeconfig}`, `--port=${this.port}`],
      ...(webhooks
        ? [
            `--webhook-port=${this.webhookPort}`,
            `--webhook-url=https://127.0.0.1:${this.webhookPort}`,
          ]
        : []),
      ...this.options.flags,
      ...flags,
    ];
    const program = (this.program = processes.start({ name: this.name, command, env, showOutput }));
    await untilReady(program, 'Gantry', () =>
      fetch(`${this.url}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      ),
    );
    void program.died.then(onDeath);
  }

  async stop(signal: 'SIGTERM' | 'SIGKILL' = 'SIGTERM'): Promise<void> {
    await this.program?.stop(signal);
  }

  signal(signal: 'SIGSTOP' | 'SIGCONT'): void {
    this.program?.signal(signal);
  }
}
