import type { StreamEvent } from '@/model/rest/stream';
import type { Caller } from '../auth/caller';
import type { Right } from '../auth/rights';

/** Beyond this, telling a viewer to read everything again is cheaper than keeping its place. */
const MAX_PENDING = 2000;

/** An event, serialised once for every viewer. A newer frame with its key supersedes it. */
export interface Frame {
  key: string;
  bytes: Uint8Array;
  needs?: { right: Right; namespace: string };
}

export function frameOf(
  event: StreamEvent,
  key: string = event.type,
  needs?: Frame['needs'],
): Frame {
  return { key, needs, bytes: Buffer.from(`data: ${JSON.stringify(event)}\n\n`) };
}

export const RESET = frameOf({ type: 'reset' });

/** One client of the event stream. It holds only the latest frame for each object until read. */
export class Viewer {
  readonly body: ReadableStream<Uint8Array>;
  private readonly pending = new Map<string, Frame>();
  private wake = () => {};
  private ended = false;
  private cancelled = false;

  constructor(
    private readonly caller: Pick<Caller, 'may'>,
    onCancel: () => void,
  ) {
    const cancel = () => {
      this.cancelled = true;
      this.end();
      onCancel();
    };
    this.body = new ReadableStream(
      { pull: (stream) => this.deliver(stream), cancel },
      { highWaterMark: 0 },
    );
  }

  offer(frame: Frame): void {
    if (this.ended) return;
    if (this.pending.size >= MAX_PENDING && !this.pending.has(frame.key)) {
      this.pending.clear();
      this.pending.set(RESET.key, RESET);
    }
    this.pending.set(frame.key, frame);
    this.wake();
  }

  end(farewell?: Frame): void {
    this.pending.clear();
    if (farewell) this.offer(farewell);
    this.ended = true;
    this.wake();
  }

  private async deliver(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    let chunks: Uint8Array[] = [];
    while (chunks.length === 0 && (this.pending.size > 0 || !this.ended)) {
      if (this.pending.size === 0) await new Promise<void>((resolve) => (this.wake = resolve));
      chunks = await this.takePermitted();
    }
    if (this.cancelled) return;
    if (chunks.length > 0) stream.enqueue(Buffer.concat(chunks));
    else stream.close();
  }

  /** Rights are checked on the way out, so that a backlog does not outlive a revocation. */
  private async takePermitted(): Promise<Uint8Array[]> {
    const frames = [...this.pending.values()];
    this.pending.clear();
    const chunks: Uint8Array[] = [];
    try {
      for (const { needs, bytes } of frames) {
        if (!needs || (await this.caller.may(needs.right, needs))) chunks.push(bytes);
      }
      return chunks;
    } catch {
      // Without a review nothing may be shown. The client's own reads will tell it why.
      return [RESET, ...frames.filter(({ needs }) => !needs)].map(({ bytes }) => bytes);
    }
  }
}
