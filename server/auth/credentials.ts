import { Refusal } from '../rest/refusal';

export const COOKIE = 'gantry-token';
/** Browsers drop a cookie of over 4,096 bytes without a word. */
const MAX_COOKIE_TOKEN_LENGTH = 4000;
/** RFC 6750's alphabet, which is also safe in a header and in a cookie. */
const TOKEN = /^[\w.~+/:-]+=*$/;
/** What comes along from a header, a kubeconfig or a command line. */
const PASTED_PREFIX = /^(authorization:\s*|token:\s+|--token[=\s]\s*)?["']?(bearer\s)?/i;

export function cookieTokenOf({ headers }: Request): string | undefined {
  return new RegExp(`(?:^|; *)${COOKIE}=([^;]+)`).exec(headers.get('cookie') ?? '')?.[1];
}

export function tokenOf(request: Request): string {
  const bearer = /^Bearer +(.+)$/i.exec(request.headers.get('authorization') ?? '')?.[1];
  const token = bearer ?? cookieTokenOf(request);
  if (token === undefined) {
    throw new Refusal(
      'unauthenticated',
      'Sign in, or send a Kubernetes token as "Authorization: Bearer <token>".',
    );
  }
  return wellFormed(token);
}

/** The token in what a person pasted. No token has quotes or spaces, but a terminal wraps lines. */
export function pastedToken(text: string): string {
  const unquoted = text.trim().replace(/^["']/, '');
  return wellFormed(unquoted.replace(PASTED_PREFIX, '').replace(/[\s"']/g, ''));
}

function wellFormed(token: string): string {
  if (TOKEN.test(token)) return token;
  throw new Refusal('unauthenticated', 'That is not a token: it has characters that none has.');
}

export function signInCookie(request: Request, token: string): string {
  if (token.length > MAX_COOKIE_TOKEN_LENGTH) {
    throw new Refusal(
      'unauthenticated',
      'This token is too long for a cookie. Have a proxy send it as a bearer header.',
    );
  }
  return `${COOKIE}=${token}; ${cookieAttributes(request)}`;
}

export function signOutCookie(request: Request): string {
  return `${COOKIE}=; Max-Age=0; ${cookieAttributes(request)}`;
}

function cookieAttributes({ headers }: Request): string {
  const overTls =
    headers.get('origin')?.startsWith('https:') || headers.get('x-forwarded-proto') === 'https';
  return `Path=/; HttpOnly; SameSite=Strict${overTls ? '; Secure' : ''}`;
}
