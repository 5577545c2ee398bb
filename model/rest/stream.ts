import { z } from 'zod';
import { healthSchema } from './session';
import { objectRefSchema } from './shapes';
import { clusterSummarySchema, templateSummarySchema } from './summary';

export const streamEventSchema = z
  .discriminatedUnion('type', [
    z
      .object({ type: z.literal('reset') })
      .describe('Read everything again. Sent first, and when the rights of the caller change.'),
    z.object({ type: z.literal('health'), health: healthSchema }),
    z
      .object({ type: z.literal('cluster'), cluster: clusterSummarySchema })
      .describe('The cluster, or one of its pods or volumes, changed.'),
    objectRefSchema.extend({ type: z.literal('cluster-deleted') }),
    z.object({ type: z.literal('template'), template: templateSummarySchema }),
    objectRefSchema.extend({ type: z.literal('template-deleted') }),
    z
      .object({ type: z.literal('signed-out') })
      .describe('The token no longer works, or its cookie was signed out. Sent last.'),
  ])
  .describe('The `data` of one server-sent event.');

export type StreamEvent = z.infer<typeof streamEventSchema>;
