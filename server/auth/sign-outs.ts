import { cookieTokenOf } from './credentials';

/** Removing a cookie stops new requests. This ends the streams that were opened with it. */
export class SignOuts {
  private readonly streams = new Set<{ token: string; end: () => void }>();

  /** Calls `end` if the cookie of `request` is signed out. Returns the way to stop watching. */
  watch(request: Request, end: () => void): () => void {
    const token = cookieTokenOf(request);
    if (token === undefined) return () => {};
    const stream = { token, end };
    this.streams.add(stream);
    return () => void this.streams.delete(stream);
  }

  signOut(request: Request): void {
    const token = cookieTokenOf(request);
    for (const stream of this.streams) if (stream.token === token) stream.end();
  }
}
