import { stringify } from 'yaml';

/** Writes YAML that kubectl, which reads YAML 1.1, takes to mean the same. */
export const YAML_OUTPUT = { compat: 'yaml-1.1', aliasDuplicateObjects: false, lineWidth: 0 };

export function toYaml(...documents: unknown[]): string {
  return documents.map((document) => stringify(document, YAML_OUTPUT)).join('---\n');
}
