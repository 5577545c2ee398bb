const KEPT_LINES = 1000;

export interface LogEntry {
  at: number;
  text: string;
}

/** The output of one run of a container. */
export class ContainerLog {
  readonly entries: LogEntry[] = [];
  isEnded = false;
  /** Each gets the new entries, and `undefined` at the end. */
  readonly followers = new Set<(entry: LogEntry | undefined) => void>();

  write(text: string): void {
    const entry = { at: Date.now(), text };
    if (this.entries.push(entry) > KEPT_LINES) this.entries.shift();
    for (const follower of this.followers) follower(entry);
  }

  end(): void {
    this.isEnded = true;
    for (const follower of this.followers) follower(undefined);
  }

  tail(lines: number): string {
    return this.entries
      .slice(-lines)
      .map(({ text }) => `${text}\n`)
      .join('');
  }
}
