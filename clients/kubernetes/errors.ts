import type { V1Status } from './types';

/** The API server answered, and refused. */
export class ApiError extends Error {
  override readonly name = 'ApiError';
  readonly code: number;
  /** Such as `AlreadyExists`, `Conflict` or `Invalid`. */
  readonly reason: string;
  readonly causes: { field?: string; message?: string; reason?: string }[];

  constructor(status: V1Status) {
    super(status.message ?? `Kubernetes answered ${status.code}`);
    this.code = status.code ?? 500;
    this.reason = status.reason ?? '';
    this.causes = status.details?.causes ?? [];
  }

  static fromResponse(code: number, body: string): ApiError {
    try {
      return new ApiError({ ...(JSON.parse(body) as V1Status), code });
    } catch {
      // A proxy in between answers in its own words.
      return new ApiError({ code, message: `Kubernetes answered ${code}: ${body.slice(0, 200)}` });
    }
  }
}

/** No answer came. A write may still have happened, unless `sent` is false. */
export class UnreachableError extends Error {
  override readonly name = 'UnreachableError';

  constructor(
    server: string,
    cause: Error & { code?: string },
    readonly sent = true,
  ) {
    super(`Cannot reach Kubernetes at ${server}: ${cause.message || cause.code}`, { cause });
  }
}

export class KubeconfigError extends Error {
  override readonly name = 'KubeconfigError';
}

export function isApiError(error: unknown, ...codes: number[]): error is ApiError {
  return error instanceof ApiError && (codes.length === 0 || codes.includes(error.code));
}

/** Whether the API server is away, as against refusing this one request. */
export function isOutage(error: unknown): boolean {
  return error instanceof UnreachableError || (isApiError(error) && error.code >= 500);
}

export async function unlessNotFound<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (isApiError(error, 404)) return undefined;
    throw error;
  }
}

export async function unlessItExists<T>(creation: Promise<T>): Promise<T | undefined> {
  try {
    return await creation;
  } catch (error) {
    if (isApiError(error, 409)) return undefined;
    throw error;
  }
}
