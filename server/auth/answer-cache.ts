interface Entry<Answer> {
  answer: Promise<Answer>;
  expires: number;
}

/** Remembers answers for a fixed time from when they were asked for. Failures are not kept. */
export class AnswerCache<Answer> {
  private readonly entries = new Map<string, Entry<Answer>>();

  constructor(
    private readonly lifetimeMs: number,
    private readonly capacity: number,
  ) {}

  get(key: string, ask: () => Promise<Answer>): Promise<Answer> {
    const now = performance.now();
    const known = this.entries.get(key);
    if (known && known.expires > now) return known.answer;

    this.dropOldest(now);
    const entry = { answer: ask(), expires: now + this.lifetimeMs };
    this.entries.set(key, entry);
    entry.answer.catch(() => {
      if (this.entries.get(key) === entry) this.entries.delete(key);
    });
    return entry.answer;
  }

  forget(keyPrefix: string): void {
    for (const key of this.entries.keys()) if (key.startsWith(keyPrefix)) this.entries.delete(key);
  }

  /** Every entry lives equally long, so insertion order is expiry order. */
  private dropOldest(now: number): void {
    for (const [key, { expires }] of this.entries) {
      if (expires > now && this.entries.size < this.capacity) return;
      this.entries.delete(key);
    }
  }
}
