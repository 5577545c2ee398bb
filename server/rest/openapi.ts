import { z } from 'zod';
import { clusterSchema } from '@/model/api/cluster';
import { templateSchema } from '@/model/api/template';
import { planReportSchema } from '@/model/plan/types';
import { API_ROOT } from '@/model/rest/paths';
import { apiProblemSchema } from '@/model/rest/problem';
import { problemType, problemTypes, type ProblemName } from '@/model/rest/problem-types';
import { COOKIE } from '../auth/credentials';
import { describeRight, isWrite } from '../auth/rights';
import { paramNames, type Access, type Route } from './route';

const components = new Map<z.ZodType, string>([
  [clusterSchema, 'AerospikeCluster'],
  [templateSchema, 'AerospikeClusterTemplate'],
  [planReportSchema, 'Plan'],
  [apiProblemSchema, 'Problem'],
]);

export function openApiDocument(routes: Route[], version: string) {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const route of routes) {
    (paths[route.path] ??= {})[route.method.toLowerCase()] = operationOf(route);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Gantry', version, license: { name: 'Apache-2.0', identifier: 'Apache-2.0' } },
    servers: [{ url: API_ROOT }],
    security: [{ bearer: [] }, { cookie: [] }],
    paths,
    components: {
      schemas: Object.fromEntries([...components].map(([schema, name]) => [name, inline(schema)])),
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer', description: 'Not needed with `--auth none`.' },
        cookie: { type: 'apiKey', in: 'cookie', name: COOKIE },
      },
    },
  };
}

function operationOf(route: Route) {
  const { id, summary, access, body, answer } = route;
  const { status, schema, contentType = 'application/json' } = answer;
  return {
    operationId: id,
    summary,
    description: describeAccess(access),
    security: access === 'public' ? [] : undefined,
    parameters: parametersOf(route),
    requestBody: body && { required: true, content: contentOf(body.contentTypes, body.schema) },
    responses: {
      [status]: { description: summary, content: schema && contentOf([contentType], schema) },
      ...problemResponses(problemsOf(route)),
    },
  };
}

function describeAccess(access: Access): string {
  if (access === 'public') return 'Needs no sign-in.';
  return 'verb' in access ? `Needs the right to ${describeRight(access)}.` : access.signedIn;
}

function parametersOf({ path, query }: Route) {
  const inPath = paramNames(path).map((name) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const inQuery = Object.entries<z.ZodType>(query?.shape ?? {}).map(([name, schema]) => ({
    name,
    in: 'query',
    description: schema.description,
    schema: inline(schema),
  }));
  return [...inPath, ...inQuery];
}

function problemsOf({ access, body, path, problems = [] }: Route): Set<ProblemName> {
  const names: ProblemName[] = ['unauthenticated', 'foreign-origin', 'invalid', ...problems];
  if (access !== 'public') names.push('forbidden');
  if (path.includes('{')) names.push('unreadable', 'not-found');
  if (body) names.push('unreadable', 'too-large', 'unsupported-media-type');
  if (typeof access === 'object' && 'verb' in access && isWrite(access)) {
    names.push('read-only');
  }
  return new Set([...names, 'internal', 'crd-missing', 'kubernetes-unreachable']);
}

function problemResponses(names: Set<ProblemName>) {
  const lines: Record<number, string[]> = {};
  for (const name of names) {
    const { status, title } = problemTypes[name];
    (lines[status] ??= []).push(`- \`${problemType(name)}\`: ${title}.`);
  }
  const content = contentOf(['application/problem+json'], apiProblemSchema);
  return Object.fromEntries(
    Object.entries(lines).map(([status, list]) => [
      status,
      { description: list.join('\n'), content },
    ]),
  );
}

function contentOf(contentTypes: string[], schema: z.ZodType) {
  const name = components.get(schema);
  const described = name ? { $ref: `#/components/schemas/${name}` } : inline(schema);
  return Object.fromEntries(contentTypes.map((type) => [type, { schema: described }]));
}

function inline(schema: z.ZodType) {
  const { $schema: _dialect, ...described } = z.toJSONSchema(schema, { io: 'input' });
  return described;
}
