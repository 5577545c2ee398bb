import type { ApiProblem } from '@/model/rest/problem';
import { problemType, type ProblemName } from '@/model/rest/problem-types';

const DEADLINE_MS = 45_000;

/** A failed request. It has no `problem` when the answer did not come from Gantry. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly problem?: ApiProblem,
  ) {
    super(message);
  }
}

export function isProblem(error: unknown, ...names: ProblemName[]): boolean {
  return (
    error instanceof ApiError && names.some((name) => error.problem?.type === problemType(name))
  );
}

export interface ApiRequest {
  method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  query?: Record<string, string | number | boolean | undefined>;
  /** A string is sent as plain text, and anything else as JSON. */
  body?: unknown;
  /** Replaces the deadline, for an answer that streams. */
  signal?: AbortSignal;
}

export function withQuery(path: string, query: ApiRequest['query'] = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  return given.length > 0 ? `${path}?${search}` : path;
}

export function contentType({ method, body }: ApiRequest): string {
  if (typeof body === 'string') return 'text/plain';
  return method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
}

async function failure(response: Response): Promise<ApiError> {
  if (!response.headers.get('Content-Type')?.includes('problem+json')) {
    return new ApiError(`Gantry, or a proxy before it, answered with status ${response.status}.`);
  }
  const problem = (await response.json()) as ApiProblem;
  return new ApiError(problem.detail, problem);
}

/** Resolves only with a successful response. */
export async function send(path: string, options: ApiRequest = {}): Promise<Response> {
  const { method, query, body, signal = AbortSignal.timeout(DEADLINE_MS) } = options;
  const response = await fetch(withQuery(path, query), {
    method,
    signal,
    ...(body !== undefined && {
      headers: { 'Content-Type': contentType(options) },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    }),
  }).catch(() => {
    throw new ApiError('Gantry does not answer. Check that it runs and that you are online.');
  });
  if (!response.ok) throw await failure(response);
  return response;
}

/** The answer is not parsed again: the server's tests hold it to the schema behind `Answer`. */
export async function request<Answer>(path: string, options?: ApiRequest): Promise<Answer> {
  return (await (await send(path, options)).json()) as Answer;
}

/** The texts of a response's `Warning` headers. */
export function warningsOf(response: Response): string[] {
  const header = response.headers.get('Warning') ?? '';
  return [...header.matchAll(/"((?:[^"\\]|\\.)*)"/g)].map(([, text = '']) =>
    text.replace(/\\(.)/g, '$1'),
  );
}
