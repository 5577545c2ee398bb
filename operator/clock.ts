/** The present, as Kubernetes writes times. */
export function now(): string {
  return new Date().toISOString().replace(/\.\d+Z$/, 'Z');
}

export function millisSince(time: string | undefined): number {
  return time === undefined ? Infinity : Date.now() - Date.parse(time);
}
