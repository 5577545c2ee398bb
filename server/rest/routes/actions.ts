import { z } from 'zod';
import {
  acceptedChangeSchema,
  acceptedOperationSchema,
  operationRequestSchema,
} from '@/model/rest/actions';
import { onClusters } from '../../auth/rights';
import {
  acknowledgeLoss,
  cancelOperation,
  cancelReplacement,
  replacePod,
  resyncTemplate,
  startOperation,
} from '../../services/cluster-writes';
import { checkedBody } from '../body';
import { consentQuery, flag, writeQuery } from '../queries';
import { CONSENT_PROBLEMS, EDIT_PROBLEMS } from '../refusal';
import { route } from '../route';
import { CLUSTER } from './clusters';

export const actionRoutes = [
  route({
    id: 'startOperation',
    method: 'POST',
    path: `${CLUSTER}/operations`,
    summary: 'Restart all pods, or some',
    access: onClusters('patch'),
    query: consentQuery,
    body: checkedBody(operationRequestSchema),
    answer: { status: 202, schema: acceptedOperationSchema },
    problems: [
      'operation-running',
      'operation-ended',
      'paused',
      ...EDIT_PROBLEMS,
      ...CONSENT_PROBLEMS,
    ],
    handle: (call) => startOperation(call, call.body),
  }),
  route({
    id: 'cancelOperation',
    method: 'DELETE',
    path: `${CLUSTER}/operations/{id}`,
    summary: 'Cancel an operation after the pod in hand',
    access: onClusters('patch'),
    query: writeQuery,
    answer: { status: 204 },
    problems: ['operation-ended', ...EDIT_PROBLEMS],
    handle: (call) => cancelOperation(call, call.params.id),
  }),
  route({
    id: 'replacePod',
    method: 'POST',
    path: `${CLUSTER}/pods/{pod}/replace`,
    summary: 'Give a pod new volumes, once the rest are stable without it',
    access: onClusters('patch'),
    query: consentQuery.extend({
      force: flag('Confirm that the pod no longer runs, though its Kubernetes node cannot say so.'),
    }),
    answer: { status: 202, schema: acceptedChangeSchema },
    problems: ['replacement-running', 'paused', ...EDIT_PROBLEMS, ...CONSENT_PROBLEMS],
    handle: (call) => replacePod(call, call.params.pod, call.query.force),
  }),
  route({
    id: 'cancelReplacement',
    method: 'DELETE',
    path: `${CLUSTER}/pods/{pod}/replace`,
    summary: 'Cancel a replacement that still waits',
    access: onClusters('patch'),
    query: writeQuery,
    answer: { status: 204 },
    problems: ['replacement-begun', ...EDIT_PROBLEMS],
    handle: (call) => cancelReplacement(call, call.params.pod),
  }),
  route({
    id: 'acknowledgeLoss',
    method: 'POST',
    path: `${CLUSTER}/losses/{id}/acknowledge`,
    summary: 'Acknowledge a reported loss, and those before it',
    access: onClusters('patch'),
    query: writeQuery,
    answer: { status: 204 },
    problems: [...EDIT_PROBLEMS],
    handle: (call) => acknowledgeLoss(call, call.params.id),
  }),
  route({
    id: 'resyncTemplate',
    method: 'POST',
    path: `${CLUSTER}/resync`,
    summary: "Move a cluster to its template's latest spec",
    access: onClusters('patch'),
    query: consentQuery.extend({
      templateVersion: z
        .string()
        .min(1)
        .optional()
        .describe("The reviewed plan's `templateVersion`, to take that version and no other."),
    }),
    answer: { status: 202, schema: acceptedChangeSchema },
    problems: ['no-template', ...EDIT_PROBLEMS, ...CONSENT_PROBLEMS],
    handle: (call) => resyncTemplate(call, call.query.templateVersion),
  }),
];
