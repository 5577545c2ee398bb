import { z } from 'zod';
import { childPath } from '@/model/field-path';
import { isMap, type JsonMap } from '@/model/json';
import { MAX_FINDINGS, TOO_LARGE } from '@/model/limits';
import { readManifests } from '@/model/manifest/read';
import { plainText, type FileProblem } from '@/model/manifest/text';
import { MAX_BODY_BYTES } from '@/model/rest/paths';
import type { ApiFinding } from '@/model/rest/shapes';
import { invalid, Refusal } from './refusal';

const DOCUMENT_TYPES = ['application/json', 'application/yaml'];
/** They would be misread as YAML. Other types are let through, since curl's default is a form's. */
const FOREIGN_TYPES = /^multipart\/|xml|[/+-](json-patch|strategic-merge-patch|apply-patch)\+/i;

interface Parsed<Body> {
  value: Body;
  lineOf?: (path: string) => number;
}

export interface BodyFormat<Body> {
  /** For the OpenAPI document. */
  contentTypes: string[];
  schema: z.ZodType;
  parse(bytes: Uint8Array): Parsed<Body>;
}

/** The handler validates it, since only the validator knows all that can be wrong. */
export function manifestBody(schema: z.ZodType): BodyFormat<JsonMap> {
  return { contentTypes: DOCUMENT_TYPES, schema, parse: parseDocument };
}

export const mergePatchBody: BodyFormat<JsonMap> = {
  contentTypes: ['application/merge-patch+json', ...DOCUMENT_TYPES],
  schema: z.looseObject({}).describe('An RFC 7386 merge patch: null removes a field.'),
  parse: parseDocument,
};

export function checkedBody<Body>(schema: z.ZodType<Body>): BodyFormat<Body> {
  const parse = (bytes: Uint8Array) => ({ value: checked(schema, parseDocument(bytes).value) });
  return { contentTypes: DOCUMENT_TYPES, schema, parse };
}

export const textBody: BodyFormat<string> = {
  contentTypes: ['text/plain'],
  schema: z.string(),
  parse: (bytes) => ({ value: plainText(bytes) }),
};

export async function readBody<Body>(
  request: Request,
  format: BodyFormat<Body>,
): Promise<Parsed<Body>> {
  const type = request.headers.get('content-type') ?? '';
  const encoding = request.headers.get('content-encoding') ?? 'identity';
  if (FOREIGN_TYPES.test(type) || encoding !== 'identity') {
    const wanted = format.contentTypes.join(' or ');
    throw new Refusal('unsupported-media-type', `Send the body uncompressed, as ${wanted}.`);
  }
  return format.parse(await readBytes(request));
}

export function checked<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const { data, error } = schema.safeParse(input);
  if (!error) return data;
  const errors = error.issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys'
      ? issue.keys.map((key) => ({
          path: childPath('', ...issue.path, key),
          message: 'Unknown field.',
        }))
      : [{ path: childPath('', ...issue.path), message: issue.message }],
  );
  throw invalid(errors.slice(0, MAX_FINDINGS));
}

export function asFinding(problem: FileProblem): ApiFinding {
  return { path: '', ...problem };
}

export function unreadable(problems: FileProblem[]): Refusal {
  const errors = problems.map(asFinding);
  const detail = problems.map(({ line, message }) => `Line ${line}: ${message}`).join(' ');
  return new Refusal('unreadable', detail, { errors });
}

async function readBytes({ headers, body }: Request): Promise<Uint8Array> {
  const tooLarge = new Refusal('too-large', `The body is ${TOO_LARGE}.`);
  if (Number(headers.get('content-length')) > MAX_BODY_BYTES) throw tooLarge;
  const chunks: Uint8Array[] = [];
  let length = 0;
  // Cancelling the stream would close the socket before the refusal is sent, so it is just left.
  const reader = body?.getReader();
  for (let chunk; (chunk = (await reader?.read())?.value);) {
    if ((length += chunk.length) > MAX_BODY_BYTES) throw tooLarge;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function parseDocument(bytes: Uint8Array): Parsed<JsonMap> {
  const { documents, problems } = readManifests(bytes);
  if (problems.length > 0) throw unreadable(problems);
  const [first, second] = documents;
  if (!first) throw new Refusal('unreadable', 'The body is empty. Send JSON or YAML.');
  const { value, lineOf } = first;
  if (second) {
    const message = 'A second object begins here. Send one in each request.';
    throw unreadable([{ line: second.line, message }]);
  }
  if (isMap(value)) return { value, lineOf };
  throw unreadable([{ line: first.line, message: 'Expected a JSON or YAML object.' }]);
}
