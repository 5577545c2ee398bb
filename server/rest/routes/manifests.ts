import { z } from 'zod';
import { clusterSchema } from '@/model/api/cluster';
import { importConfig } from '@/model/import/import-config';
import { MAX_NODES } from '@/model/names';
import { planReportSchema } from '@/model/plan/types';
import { importedSchema } from '@/model/rest/actions';
import { planManifest } from '../../services/planning';
import { asFinding, manifestBody, textBody, unreadable } from '../body';
import { count, flag, namespaceName } from '../queries';
import { invalid } from '../refusal';
import { route } from '../route';

export const manifestRoutes = [
  route({
    id: 'plan',
    method: 'POST',
    path: '/plan',
    summary: 'Say what applying a manifest would do',
    access: {
      signedIn: "Needs the right to get aerospikeclusters in the manifest's Kubernetes namespace.",
    },
    query: z.strictObject({
      namespace: namespaceName
        .optional()
        .describe('For a manifest that names none. Default: `default`.'),
      create: flag('Count a name that is taken as an error, instead of planning an edit.'),
    }),
    body: manifestBody(clusterSchema),
    answer: { status: 200, schema: planReportSchema },
    handle: (call) => planManifest(call, call.body),
  }),
  route({
    id: 'importConfig',
    method: 'POST',
    path: '/import',
    summary: "Turn a server's aerospike.conf into a manifest, storing nothing",
    access: { signedIn: 'Needs no particular right.' },
    query: z.strictObject({
      name: z.string().optional().describe('Default: from `cluster-name`.'),
      namespace: namespaceName.optional().describe('Its Kubernetes namespace.'),
      size: count(MAX_NODES, 'The number of pods.'),
      image: z.string().optional().describe('The server image.'),
    }),
    body: textBody,
    answer: { status: 200, schema: importedSchema },
    handle({ body, query }) {
      const { manifest, errors, warnings } = importConfig(body, query);
      if (!manifest) throw unreadable(errors);
      if (errors.length > 0) throw invalid(errors.map(asFinding));
      return { manifest, warnings: warnings.map(asFinding) };
    },
  }),
];
