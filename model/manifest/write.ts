import { stringify } from 'yaml';

/** YAML that kubectl, which reads YAML 1.1, takes to mean the same. */
export function toYaml(...documents: unknown[]): string {
  const options = { compat: 'yaml-1.1', aliasDuplicateObjects: false, lineWidth: 0 };
  return documents.map((document) => stringify(document, options)).join('---\n');
}
