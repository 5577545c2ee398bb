import { existsSync } from 'node:fs';
import type { Agent, OutgoingHttpHeaders } from 'node:http';
import type { RequestOptions } from 'node:https';
import { homedir } from 'node:os';
import path from 'node:path';
// The package's index would load every generated API class as well.
import { KubeConfig } from '@kubernetes/client-node/dist/config.js';
import { KubeconfigError } from './errors';

const CREDENTIALS_LIFETIME_MS = 30_000;

export interface ConnectionSettings {
  /** A file. Without one: KUBECONFIG, then ~/.kube/config, then the pod's ServiceAccount. */
  kubeconfig?: string;
  context?: string;
}

export interface Credentials {
  agent: Agent;
  headers: OutgoingHttpHeaders;
  auth?: string;
  servername?: string;
}

/** One API server and one identity: a pool of kept-alive sockets, and credentials that rotate. */
export class Connection {
  readonly server: string;
  readonly context: string;
  /** Where kubectl would put a manifest that names no Kubernetes namespace. */
  readonly namespace: string;
  readonly inCluster: boolean;
  private cached?: { credentials: Promise<Credentials>; expires: number };
  private pool?: { agent: Agent; certificates: string };
  private withoutIdentity?: Connection;

  private constructor(private readonly config: KubeConfig) {
    this.context = config.getCurrentContext();
    this.namespace = config.getContextObject(this.context)?.namespace ?? 'default';
    this.inCluster = this.context === 'inClusterContext';
    const cluster = config.getCurrentCluster();
    if (!cluster) {
      const known = config.getContexts().map(({ name }) => name);
      throw new KubeconfigError(
        `The kubeconfig has no usable context "${this.context ?? ''}". It has: ${known.join(', ') || 'none'}.`,
      );
    }
    this.server = cluster.server.replace(/\/$/, '');
  }

  static open({ kubeconfig, context }: ConnectionSettings): Connection {
    const config = loadKubeconfig(kubeconfig);
    if (context) config.setCurrentContext(context);
    return new Connection(config);
  }

  /** The same server with none of our credentials: a client certificate would outrank a token. */
  anonymous(): Connection {
    if (!this.withoutIdentity) {
      const config = new KubeConfig();
      config.loadFromOptions({
        clusters: this.config.getClusters(),
        users: [{ name: 'caller' }],
        contexts: this.config.getContexts().map((context) => ({ ...context, user: 'caller' })),
        currentContext: this.context,
      });
      this.withoutIdentity = new Connection(config);
    }
    return this.withoutIdentity;
  }

  credentials(): Promise<Credentials> {
    if (!this.cached || this.cached.expires < Date.now()) {
      const credentials = this.readCredentials();
      this.cached = { credentials, expires: Date.now() + CREDENTIALS_LIFETIME_MS };
      credentials.catch(() => this.forgetCredentials());
    }
    return this.cached.credentials;
  }

  forgetCredentials(): void {
    this.cached = undefined;
  }

  /** When one socket has gone silent, the idle ones have most likely gone with it. */
  dropIdleSockets(): void {
    for (const socket of Object.values(this.pool?.agent.freeSockets ?? {}).flat())
      socket?.destroy();
  }

  close(): void {
    this.pool?.agent.destroy();
    this.withoutIdentity?.close();
  }

  private async readCredentials(): Promise<Credentials> {
    const headers: OutgoingHttpHeaders = {};
    const options: RequestOptions = { headers };
    try {
      await this.config.applyToHTTPSOptions(options);
    } catch (cause) {
      throw new KubeconfigError(`No credentials for context "${this.context}": ${String(cause)}`);
    }
    // The SDK makes a new agent on each call. Keep the first until a certificate changes.
    const certificates = [options.ca, options.cert, options.key].flat().map(textOf).join();
    if (this.pool?.certificates !== certificates) {
      this.dropIdleSockets();
      const agent = Object.assign(options.agent as Agent, { keepAlive: true });
      this.pool = { agent, certificates };
    }
    const { auth, servername } = options;
    return { agent: this.pool.agent, headers, auth: auth ?? undefined, servername };
  }
}

function textOf(pem: unknown): string {
  return typeof pem === 'string' || Buffer.isBuffer(pem) ? pem.toString() : '';
}

function loadKubeconfig(file: string | undefined): KubeConfig {
  const config = new KubeConfig();
  const home = path.join(homedir(), '.kube', 'config');
  const source = file ?? (process.env.KUBECONFIG || (existsSync(home) ? home : undefined));
  if (source === undefined && !process.env.KUBERNETES_SERVICE_HOST) {
    throw new KubeconfigError(
      'No kubeconfig found. Pass --kubeconfig, set KUBECONFIG, or try `gantry sandbox`, which brings its own Kubernetes.',
    );
  }
  try {
    if (file !== undefined) config.loadFromFile(file);
    else if (source !== undefined) config.loadFromDefault(undefined, true);
    else config.loadFromCluster();
  } catch (error) {
    // Only the first line: a YAML error goes on to quote the file, which holds secrets.
    const [reason] = (error instanceof Error ? error.message : String(error)).split('\n');
    throw new KubeconfigError(`Cannot read the kubeconfig ${source}: ${reason}`);
  }
  return config;
}
