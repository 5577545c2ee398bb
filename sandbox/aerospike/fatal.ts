/** What ends a starting server. The message is its last log line, without the time. */
export class Fatal extends Error {
  constructor(
    context: string,
    source: string,
    text: string,
    readonly exitCode = 1,
  ) {
    super(`CRITICAL (${context}): (${source}) ${text}`);
  }
}

export const ABORTED = 134;

export const configError = (sourceLine: number, text: string) =>
  new Fatal('config', `cfg.c:${sourceLine}`, text);
