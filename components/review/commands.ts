import { contentType, withQuery, type ApiRequest } from '@/components/api/request';
import type { Manifest } from '@/model/api/kubernetes';
import { toYaml } from '@/model/manifest/write';
import { clusterAnnotations } from '@/model/names';
import type { ObjectRef } from '@/model/rest/paths';

export type Resource = 'aerospikecluster' | 'aerospikeclustertemplate';

export interface KubectlCall {
  args: string[];
  /** Given on standard input. */
  manifest?: object;
}

export interface RestCall extends Omit<ApiRequest, 'signal'> {
  path: string;
}

function shellQuote(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function kubectlPatch(resource: Resource, ref: ObjectRef, patch: unknown): KubectlCall {
  const target = ['-n', ref.namespace, 'patch', resource, ref.name];
  return { args: [...target, '--type', 'merge', '-p', JSON.stringify(patch)] };
}

/** The annotation that gives consent without REST, to spread among others. */
export function consentAnnotation(consent: string | undefined): Record<string, string> {
  return consent ? { [clusterAnnotations.acceptDataLoss]: consent } : {};
}

export function annotatedWith(consent: string | undefined, manifest: Manifest): Manifest {
  if (!consent) return manifest;
  const annotations = { ...manifest.metadata.annotations, ...consentAnnotation(consent) };
  return { ...manifest, metadata: { ...manifest.metadata, annotations } };
}

export function kubectlAnnotate(
  cluster: ObjectRef,
  annotations: Record<string, string>,
): KubectlCall {
  return kubectlPatch('aerospikecluster', cluster, { metadata: { annotations } });
}

export function kubectlCommand({ args, manifest }: KubectlCall, context?: string): string {
  const line = ['kubectl', ...(context ? ['--context', context] : []), ...args].map(shellQuote);
  if (!manifest) return line.join(' ');
  // No line of it can be `EOF`, because values are indented.
  return `${line.join(' ')} <<'EOF'\n${toYaml(manifest)}EOF`;
}

export function curlCommand(call: RestCall, origin: string, withToken: boolean): string {
  const { method = 'GET', path, query, body } = call;
  const lines = [`curl -X ${method} ${shellQuote(origin + withQuery(path, query))}`];
  if (withToken) lines.push('-H "Authorization: Bearer $TOKEN"');
  if (body !== undefined) {
    lines.push(`-H ${shellQuote(`Content-Type: ${contentType(call)}`)}`);
    lines.push(`--data-raw ${shellQuote(JSON.stringify(body))}`);
  }
  return lines.join(' \\\n  ');
}
