import { z } from 'zod';
import {
  choicesSchema,
  namespaceChoiceSchema,
  rightsSchema,
  sessionSchema,
  signInSchema,
  type Session,
} from '@/model/rest/session';
import { listOf } from '@/model/rest/shapes';
import { streamEventSchema } from '@/model/rest/stream';
import type { Caller } from '../../auth/caller';
import { pastedToken, signInCookie, signOutCookie } from '../../auth/credentials';
import { onClusters } from '../../auth/rights';
import { choicesIn, namespaceChoices, rightsOf } from '../../services/choices';
import type { Services } from '../../services/services';
import { checkedBody } from '../body';
import { invalid } from '../refusal';
import { STREAM_HEADERS } from '../responses';
import { route } from '../route';

async function sessionOf({ settings, health }: Services, caller: Caller): Promise<Session> {
  const { auth, readOnly, simulated, context, version } = settings;
  return {
    auth,
    readOnly,
    simulated,
    context,
    version,
    user: await caller.user(),
    health: health(),
  };
}

export const sessionRoutes = [
  route({
    id: 'getSession',
    method: 'GET',
    path: '/session',
    summary: 'Say who you are, and how this Gantry runs',
    access: { signedIn: 'Needs no particular right.' },
    answer: { status: 200, schema: sessionSchema },
    handle: ({ services, caller }) => sessionOf(services, caller),
  }),
  route({
    id: 'signIn',
    method: 'POST',
    path: '/session',
    summary: 'Keep a Kubernetes token in a cookie',
    access: 'public',
    body: checkedBody(signInSchema),
    answer: { status: 200, schema: sessionSchema },
    async handle({ services, body, request, headers }) {
      if (services.settings.auth === 'none') {
        throw invalid([
          { path: 'token', message: 'This Gantry runs with --auth none, and takes no token.' },
        ]);
      }
      const token = pastedToken(body.token);
      const caller = await services.callers.bearerOf(token);
      headers.set('set-cookie', signInCookie(request, token));
      // The cookie that this replaces is as good as signed out.
      services.signOuts.signOut(request);
      return sessionOf(services, caller);
    },
  }),
  route({
    id: 'signOut',
    method: 'DELETE',
    path: '/session',
    summary: 'Remove the cookie, and end the streams that were opened with it',
    access: 'public',
    answer: { status: 204 },
    handle({ services, request, headers }) {
      headers.set('set-cookie', signOutCookie(request));
      services.signOuts.signOut(request);
    },
  }),
  route({
    id: 'streamEvents',
    method: 'GET',
    path: '/events',
    summary: 'Follow changes, as server-sent events',
    access: { signedIn: 'Covers the Kubernetes namespaces where you may watch that kind.' },
    answer: { status: 200, contentType: 'text/event-stream', schema: streamEventSchema },
    async handle({ services, caller, request }) {
      const headers = { ...STREAM_HEADERS, 'content-type': 'text/event-stream' };
      return new Response(await services.events.join(caller, request), { headers });
    },
  }),
  route({
    id: 'listNamespaces',
    method: 'GET',
    path: '/namespaces',
    summary: 'List the Kubernetes namespaces that you can use',
    access: {
      signedIn: 'Covers those where you may list or create clusters or templates.',
    },
    answer: { status: 200, schema: listOf(namespaceChoiceSchema) },
    handle: async (call) => ({ items: await namespaceChoices(call) }),
  }),
  route({
    id: 'getRights',
    method: 'GET',
    path: '/namespaces/{namespace}/rights',
    summary: 'Say what you may do in a Kubernetes namespace',
    access: { signedIn: 'Needs no particular right.' },
    query: z.strictObject({
      name: z.string().optional().describe('A cluster or template, for roles that name one.'),
    }),
    answer: { status: 200, schema: rightsSchema },
    handle: ({ caller, params, query }) => rightsOf(caller, { ...params, ...query }),
  }),
  route({
    id: 'getChoices',
    method: 'GET',
    path: '/namespaces/{namespace}/choices',
    summary: 'List the storage classes, zones, nodes and Secret names that a manifest can use',
    access: onClusters('list'),
    answer: { status: 200, schema: choicesSchema },
    handle: choicesIn,
  }),
];
