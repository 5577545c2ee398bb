import { requestsIn, withoutRequests } from '@/model/manifest/requests';
import { readDraft } from './read-draft';
import { rewriteYaml } from './rewrite-yaml';

/** For a draft into which someone pasted a consent. Any other stays as it was typed. */
export function textWithoutRequests(text: string): string {
  const { manifest } = readDraft(text);
  const hasRequests = manifest && requestsIn(manifest).length > 0;
  return hasRequests ? rewriteYaml(text, withoutRequests(manifest)) : text;
}
