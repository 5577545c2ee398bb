import { CLUSTER_KIND, type AerospikeCluster } from '../api/cluster';
import { templateSchema, templateSpecSchema, type TemplateSpec } from '../api/template';
import { collectFindings, Report, type Findings } from '../findings';
import { valueAt } from '../json';
import { API_VERSION } from '../names';
import { pathInTemplate, traceToSource } from './blame';
import { checkObjectName } from './formats';
import { checkWrittenSpec } from './ratchet';
import { checkObjectMeta, serverImage } from './rules/identity';
import { monitoringRules } from './rules/monitoring';
import { serverResources } from './rules/pod';
import { racksPerNode } from './rules/racks';
import { placement } from './rules/scheduling';
import { serverRules } from './rules/server';
import { claims } from './rules/storage';
import { checkShape } from './shape';
import { subjectOf } from './subject';
import { orUnrendered } from './unrendered';

/** Only rules on single values: a cluster can complete or override any combination of them. */
const rules = [
  serverImage,
  serverResources,
  placement,
  claims,
  racksPerNode,
  ...serverRules,
  ...monitoringRules,
];

/** The plainest cluster that could use the template. */
function probeFor(template: TemplateSpec): AerospikeCluster {
  const engine = template.aerospikeConfig?.namespaceDefaults?.['storage-engine'];
  const leavesEngineOpen =
    typeof engine === 'object' && !valueAt(engine, ['type']) && !valueAt(engine, ['data-size']);
  const namespace = {
    name: 'probe',
    ...(leavesEngineOpen && { 'storage-engine': { type: 'device' } }),
  };
  return {
    apiVersion: API_VERSION,
    kind: CLUSTER_KIND,
    metadata: { name: 'probe' },
    spec: { aerospikeConfig: { namespaces: [namespace] } },
  };
}

function check(input: unknown, report: Report): void {
  const { metadata, spec } = checkShape(templateSchema, input, report)?.manifest ?? {};
  if (!metadata || !spec) return;
  checkObjectName(metadata.name, 'metadata.name', report);
  checkObjectMeta(metadata, report);
  const written = { schema: templateSpecSchema, spec: valueAt(input, ['spec']), path: 'spec' };
  if (!checkWrittenSpec(written, report)) return;

  const found = new Report();
  const probe = probeFor(spec);
  const subject = subjectOf(probe, spec, found);
  for (const rule of rules) rule(subject, found);
  for (const [findings, severity] of [
    [found.errors, 'error'],
    [found.warnings, 'warn'],
  ] as const) {
    for (const finding of findings) {
      const path = pathInTemplate(traceToSource(finding, probe, spec));
      if (path) report[severity](path, finding.message);
    }
  }
}

/** Like `validateCluster`, for a template on its own. */
export function validateTemplate(manifest: unknown): Findings {
  const findings = collectFindings((report) => check(manifest, report));
  return orUnrendered(manifest, findings);
}
