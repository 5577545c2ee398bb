import { isApiError, KubeconfigError, UnreachableError, type ApiError } from '@/clients/kubernetes';
import type { Session } from '@/model/rest/session';
import type { ApiFinding } from '@/model/rest/shapes';
import { describeFinding, invalid, Refusal } from './refusal';

/** Proxies commonly refuse a response whose headers pass 4 KiB. */
const WARNING_BUDGET = 2500;

/** Keeps compression and proxies from holding chunks back. */
export const STREAM_HEADERS = {
  'cache-control': 'no-cache, no-transform',
  'x-accel-buffering': 'no',
};

/** A new connection sends this much in its first round trip, so packing less gains nothing. */
export const COMPRESS_FROM_BYTES = 14_000;

/** The length lets compression pass a small answer by. `Response` copies any body but a stream. */
export function jsonResponse(bytes: Uint8Array, status = 200): Response {
  const body = new ReadableStream({
    start(stream) {
      stream.enqueue(bytes);
      stream.close();
    },
  });
  const headers = { 'content-type': 'application/json', 'content-length': `${bytes.length}` };
  return new Response(body, { status, headers });
}

export function problemResponse(refusal: Refusal, headers = new Headers()): Response {
  const problem = refusal.toProblem();
  headers.set('content-type', 'application/problem+json');
  if (problem.status === 401) headers.set('www-authenticate', 'Bearer');
  return new Response(JSON.stringify(problem), { status: problem.status, headers });
}

/** What to tell the caller about an error, unless it is Gantry's own fault. */
export function asRefusal(error: unknown, auth: Session['auth']): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof UnreachableError) {
    return new Refusal('kubernetes-unreachable', error.message);
  }
  // Without sign-in there is nothing that the caller could do about a 401.
  if (auth === 'none' && isApiError(error, 401)) {
    return new Refusal(
      'kubernetes-unreachable',
      "Kubernetes refuses the kubeconfig's credentials.",
    );
  }
  if (error instanceof KubeconfigError) return new Refusal('kubernetes-unreachable', error.message);
  return isApiError(error) ? fromKubernetes(error) : undefined;
}

function fromKubernetes({ code, reason, message, causes }: ApiError): Refusal {
  switch (code) {
    case 401:
      return new Refusal(
        'unauthenticated',
        'Kubernetes does not accept this token. It may have expired, or been revoked.',
        { tokenRejected: true },
      );
    case 403:
      return new Refusal('forbidden', message);
    case 404:
      return new Refusal('not-found', message);
    case 409:
      return new Refusal(reason === 'AlreadyExists' ? 'already-exists' : 'edit-conflict', message);
    case 413:
      return new Refusal('too-large', message);
    case 400:
    case 422: {
      const fields = causes.map((cause) => ({
        path: cause.field ?? '',
        message: cause.message ?? message,
      }));
      return invalid(fields.length > 0 ? fields : [{ path: '', message }]);
    }
    default:
      return new Refusal('kubernetes-unreachable', `Kubernetes failed: ${message}`);
  }
}

export function warningHeaders(warnings: ApiFinding[]): string[] {
  const all = [...new Set(warnings.map(describeFinding))].map(warningHeader);
  let length = 0;
  const sent = all.filter((header) => (length += header.length) <= WARNING_BUDGET);
  if (sent.length === all.length) return sent;
  return [...sent, warningHeader(`${all.length - sent.length} more; POST /plan lists them all.`)];
}

/** Warnings quote the user's text, and a header holds printable ASCII alone. */
function warningHeader(text: string): string {
  const printable = Buffer.from(text)
    .toString()
    .replace(/[^\x20-\x7e]+/g, encodeURIComponent);
  return `299 - "${printable.replace(/["\\]/g, '\\$&')}"`;
}
