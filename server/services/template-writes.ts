import type { Stored } from '@/clients/kubernetes';
import { templateSchema, type AerospikeClusterTemplate } from '@/model/api/template';
import { Report } from '@/model/findings';
import type { JsonMap } from '@/model/json';
import { checkShape } from '@/model/validate/shape';
import { validateTemplate } from '@/model/validate/template';
import { invalid } from '../rest/refusal';
import { readExisting, templates } from './collections';
import { templateSummary } from './summaries';
import {
  assertCreatable,
  createObject,
  deleteObject,
  editObject,
  placed,
  requested,
  type WriteCall,
} from './writes';

type Template = Stored<AerospikeClusterTemplate>;

export async function createTemplate(
  call: WriteCall<{ namespace: string }>,
  body: JsonMap,
): Promise<Template> {
  const manifest = placed(body, call.params);
  await assertCreatable(templates, call, manifest);
  return createObject(templates, call, validated(call, manifest));
}

export function editTemplate(call: WriteCall, body: JsonMap): Promise<Template> {
  return editObject(templates, call, (current) => validated(call, requested(call, body, current)));
}

export async function deleteTemplate(call: WriteCall): Promise<void> {
  const current = await readExisting(templates, call);
  const users = templateSummary(call.services.store, current).usedBy.map(({ name }) => name);
  await deleteObject(templates, call, current);
  if (users.length === 0) return;
  const message = `These clusters keep running on their snapshots of it: ${users.join(', ')}.`;
  call.warnings.push({ path: '', message });
}

function validated(call: WriteCall<unknown>, manifest: JsonMap): AerospikeClusterTemplate {
  const { errors, warnings } = validateTemplate(manifest);
  const template = checkShape(templateSchema, manifest, new Report())?.manifest;
  if (!template || errors.length > 0) throw invalid(errors);
  call.warnings.push(...warnings);
  return template;
}
