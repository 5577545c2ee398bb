import { createHash } from 'node:crypto';
import { isApiError, kinds, type KubeClient } from '@/clients/kubernetes';
import type { Session } from '@/model/rest/session';
import { Refusal } from '../rest/refusal';
import { AnswerCache } from './answer-cache';
import { describeDenial, isWrite, type Right, type Scope } from './rights';

/** With the event stream's heartbeat on top, a revocation still shows within 30 s. */
const REVIEW_LIFETIME_MS = 15_000;
const MAX_REVIEWS = 50_000;

interface AccessSettings {
  auth: Session['auth'];
  readOnly: boolean;
}

const READ_ONLY_REASON = 'Gantry was started with --read-only, and changes nothing.';

/** Makes callers, who share what Kubernetes has lately said about them. */
export class Callers {
  readonly users: AnswerCache<string>;
  readonly verdicts = new AnswerCache<boolean>(REVIEW_LIFETIME_MS, MAX_REVIEWS);

  constructor(
    private readonly kube: KubeClient,
    readonly settings: AccessSettings,
  ) {
    // Asking for a token's user also proves that it still works. The owner's name needs no proof,
    // and is wanted even while Kubernetes is away.
    const lifetime = settings.auth === 'none' ? Infinity : REVIEW_LIFETIME_MS;
    this.users = new AnswerCache(lifetime, MAX_REVIEWS);
    // Asked now, while Kubernetes is known to answer. After a failure the next request asks again.
    if (settings.auth === 'none')
      this.owner()
        .user()
        .catch(() => undefined);
  }

  /** The kubeconfig's own user, for `--auth none`. */
  owner(): Caller {
    return new Caller(this, this.kube, undefined);
  }

  /** Fails unless Kubernetes knows the token. */
  async bearerOf(token: string): Promise<Caller> {
    const digest = createHash('sha256').update(token).digest('base64');
    const caller = new Caller(this, this.kube.asUser(token), digest);
    await caller.user();
    return caller;
  }
}

export class Caller {
  constructor(
    private readonly callers: Callers,
    /** Acts with this caller's rights and no others. */
    readonly kube: KubeClient,
    private readonly tokenDigest: string | undefined,
  ) {}

  user(): Promise<string> {
    return this.callers.users.get(this.tokenDigest ?? '', async () => {
      const { status } = await this.kube.create(kinds.selfSubjectReview, {});
      return status?.userInfo?.username ?? 'unknown';
    });
  }

  /** The owner is not reviewed: the cache was read as that user, and Kubernetes checks writes. */
  async may(right: Right, { namespace, name }: Scope): Promise<boolean> {
    if (this.tokenDigest === undefined) return true;
    // The widest scope first, so that one remembered answer serves a whole fleet.
    return (
      (await this.review(right, {})) ||
      (namespace !== undefined && (await this.review(right, { namespace }))) ||
      (name !== undefined && this.review(right, { namespace, name }))
    );
  }

  async require(right: Right, scope: Scope): Promise<void> {
    if (isWrite(right) && this.callers.settings.readOnly) {
      throw new Refusal('read-only', READ_ONLY_REASON);
    }
    if (await this.may(right, scope)) return;
    throw new Refusal('forbidden', describeDenial(await this.user(), right, scope));
  }

  /** Why a request would be refused, for showing beforehand. */
  async obstacle(right: Right, scope: Scope): Promise<string | undefined> {
    if (isWrite(right) && this.callers.settings.readOnly) return READ_ONLY_REASON;
    if (await this.review(right, scope)) return undefined;
    return describeDenial(await this.user(), right, scope);
  }

  /** Those of the Kubernetes namespaces in which the caller has the right. */
  async permitted(right: Right, namespaces: Iterable<string>): Promise<Set<string>> {
    const candidates = new Set(namespaces);
    if (await this.may(right, {})) return candidates;
    const permitted = new Set<string>();
    // A few workers share one iterator, so that a large fleet does not open a socket for each.
    const queue = candidates.values();
    const work = async () => {
      for (const namespace of queue) {
        if (await this.may(right, { namespace })) permitted.add(namespace);
      }
    };
    await Promise.all(Array.from({ length: 8 }, work));
    return permitted;
  }

  /** Each verdict expires in its own time, so one that has changed casts doubt on the others. */
  forgetVerdicts(): void {
    this.callers.verdicts.forget(`${this.tokenDigest} `);
  }

  private review(right: Right, { namespace, name }: Scope): Promise<boolean> {
    const resourceAttributes = { ...right, namespace, name };
    const key = `${this.tokenDigest} ${JSON.stringify(resourceAttributes)}`;
    return this.callers.verdicts.get(key, async () => {
      const review = { spec: { resourceAttributes } };
      try {
        const { status } = await this.kube.create(kinds.selfSubjectAccessReview, review);
        return status?.allowed ?? false;
      } catch (error) {
        // Otherwise `/session` would vouch for the token a while longer.
        if (this.tokenDigest && isApiError(error, 401)) this.callers.users.forget(this.tokenDigest);
        throw error;
      }
    });
  }
}
