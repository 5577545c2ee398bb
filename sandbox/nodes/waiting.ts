import { setTimeout } from 'node:timers/promises';

/** Rejects with the signal's own reason, which says how the container ended. */
export async function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  await setTimeout(milliseconds, undefined, { signal }).catch(() => signal.throwIfAborted());
}

/** Lets a pod's programs wait for a condition without polling. */
export class Waiting {
  private readonly checks = new Set<() => void>();

  /** Something that a condition reads may have changed. */
  wake(): void {
    for (const check of [...this.checks]) check();
  }

  async until(isMet: () => unknown, signal: AbortSignal): Promise<void> {
    await new Promise<void>((resolve) => {
      const check = () => {
        if (!signal.aborted && !isMet()) return;
        this.checks.delete(check);
        signal.removeEventListener('abort', check);
        resolve();
      };
      this.checks.add(check);
      signal.addEventListener('abort', check);
      check();
    });
    signal.throwIfAborted();
  }
}
