import type { z } from 'zod';
import type { ProblemName } from '@/model/rest/problem-types';
import type { ApiFinding } from '@/model/rest/shapes';
import type { Caller } from '../auth/caller';
import type { Right } from '../auth/rights';
import type { Services } from '../services/services';
import type { BodyFormat } from './body';

type ParamsOf<Path extends string> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & ParamsOf<Rest>
  : unknown;

/**
 * A `Right` is checked before the handler runs, on the object that the path names. `signedIn`
 * leaves that to a handler which learns the object from the body, or answers about several.
 */
export type Access = Right | { signedIn: string } | 'public';

export interface Call<Params = unknown, Query = unknown, Body = unknown> {
  params: Params;
  query: Query;
  body: Body;
  request: Request;
  services: Services;
  /** Each becomes a `Warning` header. */
  warnings: ApiFinding[];
  /** Sent with a successful answer. */
  headers: Headers;
}

export type SignedInCall<Params = unknown, Query = unknown, Body = unknown> = Call<
  Params,
  Query,
  Body
> & { caller: Caller };

export interface Answer<Result> {
  status: 200 | 201 | 202 | 204;
  /** Of the JSON body, or of each event in a stream. */
  schema?: z.ZodType<Result>;
  /** For a handler that builds its own `Response`. */
  contentType?: string;
}

interface Definition<Path extends string, Query, Body, Result, Needs extends Access> {
  id: string;
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  path: Path;
  summary: string;
  access: Needs;
  query?: z.ZodObject & z.ZodType<Query>;
  body?: BodyFormat<Body>;
  answer: Answer<Result>;
  /** Beyond those that any request can meet. */
  problems?: ProblemName[];
  handle(
    call: Needs extends 'public'
      ? Call<ParamsOf<Path>, Query, Body>
      : SignedInCall<ParamsOf<Path>, Query, Body>,
  ): NoInfer<Result> | Response | Promise<NoInfer<Result> | Response>;
}

export type Route = Omit<Definition<string, unknown, unknown, unknown, Access>, 'handle'> & {
  handle(call: Call): unknown;
};

/** Ties a handler's types to its path and schemas. */
export function route<Path extends string, Query, Body, Needs extends Access, Result = void>(
  definition: Definition<Path, Query, Body, Result, Needs>,
): Route {
  // The dispatcher builds each call from these same schemas, so the types may be forgotten here.
  return definition;
}

export function paramNames(path: string): string[] {
  return path.match(/(?<=\{)\w+(?=\})/g) ?? [];
}
