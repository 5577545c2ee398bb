import { z } from 'zod';
import { fullnessSchema, operationKindSchema, phaseSchema, problemSchema } from '../api/status';
import { objectRefSchema, timeSchema } from './shapes';

export const diagnosisSchema = z
  .object({
    kind: z.enum([...problemSchema.shape.kind.options, 'NoOperator']),
    severity: z
      .enum(['broken', 'attention', 'waiting'])
      .describe('`waiting` passes by itself; the others are trouble.'),
    message: z.string().describe('What is wrong, in one sentence.'),
    nextStep: z.string().describe('What to do about it.'),
    pod: z.string().optional(),
    container: problemSchema.shape.container,
    action: z
      .enum([
        'edit',
        'logs',
        'previous-logs',
        'replace-pod',
        'confirm-node-off',
        'consent',
        'templates',
        'acknowledge',
      ])
      .optional()
      .describe('The part of the console that helps.'),
  })
  .describe('Why a cluster or a pod is stuck.');

export const healthStateSchema = z
  .enum(['Healthy', 'Degraded', 'Broken', 'Unknown'])
  .describe('Whether it needs a person, whatever its phase. Unknown while no server answers.');

const ownerSchema = z
  .object({
    tool: z.enum(['Flux', 'Argo CD', 'Helm']),
    source: z.string().describe('The Kustomization, release or application.'),
    message: z.string(),
  })
  .describe('A tool that applies this object, and so will undo edits made here.');

export const clusterSummarySchema = objectRefSchema.extend({
  uid: z.string(),
  resourceVersion: z.string(),
  generation: z.int(),
  createdAt: timeSchema,
  phase: phaseSchema.optional().describe('Absent until an operator has seen the cluster.'),
  phaseReason: z.string().optional(),
  phaseSince: timeSchema.optional(),
  health: healthStateSchema,
  fullness: fullnessSchema
    .pick({ namespace: true, of: true, usedPercent: true, limitPercent: true, fullAt: true })
    .optional()
    .describe('The Aerospike namespace that is nearest its limit. Absent while that is unknown.'),
  observed: z.boolean().describe('Whether the phase describes the latest spec.'),
  size: z.int().describe('The number of pods wanted.'),
  readyPods: z.int(),
  image: z.string().optional(),
  aerospikeNamespaces: z.array(z.string()),
  paused: z.boolean(),
  deleting: z.boolean(),
  remainingPartitions: z.int().describe('Partition moves left.'),
  operation: z
    .object({ id: z.string(), kind: operationKindSchema, done: z.int(), total: z.int() })
    .optional()
    .describe('The operation that runs or waits to.'),
  template: z
    .object({
      name: z.string(),
      synced: z.boolean(),
      missing: z.boolean().optional().describe('It has been deleted.'),
    })
    .optional(),
  owner: ownerSchema.optional(),
  trouble: diagnosisSchema.optional().describe('The worst thing that needs a person.'),
});

export const templateSummarySchema = objectRefSchema.extend({
  uid: z.string(),
  resourceVersion: z.string(),
  createdAt: timeSchema,
  description: z.string().optional(),
  image: z.string().optional(),
  size: z.int().optional(),
  usedBy: z
    .array(z.object({ name: z.string(), synced: z.boolean() }))
    .describe('The clusters that refer to it, and whether each runs on its latest spec.'),
  owner: ownerSchema.optional(),
});

export type Diagnosis = z.infer<typeof diagnosisSchema>;
export type HealthState = z.infer<typeof healthStateSchema>;
export type Owner = z.infer<typeof ownerSchema>;
export type ClusterSummary = z.infer<typeof clusterSummarySchema>;
export type TemplateSummary = z.infer<typeof templateSummarySchema>;
