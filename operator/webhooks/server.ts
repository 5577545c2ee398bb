import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { isApiError, kinds } from '@/clients/kubernetes';
import type { Observer } from '../context';
import { admit } from './admission';
import { expiryOf } from './certificate';
import { registrationAt } from './registration';
import { reviewSchema } from './review';
import { ensureTrust } from './trust';

const CHECK_EVERY_MS = 5000;
const RETRY_MS = 500;
/** The API server keeps a connection for 90 s, and fails the user's write if we close it first. */
const KEEP_ALIVE_MS = 120_000;
/** A review holds an object twice, and the API server takes objects of up to 3 MiB. */
const MAX_REVIEW_BYTES = 7 * 1024 * 1024;

/** Serves the admission webhook, always with the certificate that the Secret holds. */
export class WebhookServer {
  readonly listener = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    this.answer(request, response).catch((error: unknown) => {
      this.log.error({ err: error }, 'An admission review failed');
      response.writeHead(500).end();
    });
  });
  private cert: string | undefined;
  private problem: string | undefined;
  private readonly stopping = new AbortController();

  constructor(
    private readonly observer: Observer,
    private readonly secretNamespace: string,
    private readonly log: Logger,
  ) {}

  /** In seconds since the epoch; 0 before there is a certificate. */
  get certificateExpiry(): number {
    return this.cert ? expiryOf(this.cert) / 1000 : 0;
  }

  async register(url: string, namespaces: string[]): Promise<void> {
    await this.observer.kube.apply(
      kinds.validatingWebhookConfiguration,
      registrationAt(url, namespaces),
    );
  }

  /** Resolves once it serves a certificate that the API server trusts. */
  start(): Promise<void> {
    return new Promise((resolve) => void this.keepCertificate(resolve));
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    const closed = once(this.listener.close(), 'close');
    await Promise.race([closed, sleep(1000)]);
    this.listener.closeAllConnections();
  }

  private async keepCertificate(onServing: () => void): Promise<void> {
    const { signal } = this.stopping;
    while (!signal.aborted) {
      const isSettled = await this.checkCertificate();
      if (isSettled) onServing();
      const pauseMs = isSettled || (this.problem && this.cert) ? CHECK_EVERY_MS : RETRY_MS;
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
    }
  }

  private async checkCertificate(): Promise<boolean> {
    try {
      const { pair, wasTrusted } = await ensureTrust(
        this.observer.kube,
        this.secretNamespace,
        this.log,
      );
      // A new certificate waits one round, while the new bundle reaches the API servers.
      if (pair.cert !== this.cert && (wasTrusted || !this.cert)) {
        this.listener.setSecureContext(pair);
        this.cert = pair.cert;
      }
      this.problem = undefined;
      return wasTrusted;
    } catch (error) {
      const problem = isApiError(error, 409) ? undefined : String(error);
      if (problem && problem !== this.problem)
        this.log.warn(`Cannot check the webhook certificate: ${problem}`);
      this.problem = problem;
      return false;
    }
  }

  private async answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const review = reviewSchema.safeParse(await readJson(request));
    if (!review.success) {
      response.writeHead(400).end('Expected an AdmissionReview.\n');
      return;
    }
    const { apiVersion, kind, request: asked } = review.data;
    const verdict = await admit(asked, this.observer);
    response.writeHead(200, { 'Content-Type': 'application/json' });
    response.end(JSON.stringify({ apiVersion, kind, response: { uid: asked.uid, ...verdict } }));
  }
}

async function readJson(request: AsyncIterable<Buffer>): Promise<unknown> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of request) {
      size += chunk.length;
      if (size > MAX_REVIEW_BYTES) return undefined;
      chunks.push(chunk);
    }
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch {
    return undefined;
  }
}
