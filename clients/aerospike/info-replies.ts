/** Each command's value, by command. */
export type Replies = ReadonlyMap<string, string>;

export function encodeCommands(commands: string[]): Buffer {
  const broken = commands.find((command) => /[\n\t]/.test(command));
  if (broken !== undefined) {
    throw new Error(`An info command cannot hold a newline or a tab: ${JSON.stringify(broken)}`);
  }
  return Buffer.from(commands.map((command) => `${command}\n`).join(''));
}

export function parseReplies(body: Buffer): Replies {
  const replies = new Map<string, string>();
  // What follows the last newline is a line that was cut short.
  for (const line of body.toString().split('\n').slice(0, -1)) {
    const tab = line.indexOf('\t');
    if (tab >= 0) replies.set(line.slice(0, tab), line.slice(tab + 1));
  }
  return replies;
}

/** One value out of `a=1;b=2`. Statistics have hundreds, so this does not split them all. */
export function field(pairs: string, name: string, separator = ';'): string | undefined {
  const key = `${name}=`;
  const found = pairs.startsWith(key) ? 0 : pairs.indexOf(separator + key);
  if (found < 0) return undefined;
  const start = pairs.indexOf('=', found) + 1;
  const end = pairs.indexOf(separator, start);
  return pairs.slice(start, end < 0 ? undefined : end);
}

/** The key in a `cluster-stable` reply. `ERROR` begins with a hex digit, so all of it must be hex. */
export function parseClusterKey(reply: string | undefined): string | undefined {
  return reply !== undefined && /^[0-9A-F]{1,16}$/i.test(reply) ? reply : undefined;
}
