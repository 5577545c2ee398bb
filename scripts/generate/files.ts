import { customResourceDefinitions } from '@/model/crds/crds';
import { toYaml } from '@/model/manifest/write';
import { apiPage } from './api-page';

const NOTICE = '# Generated from model/api by `npm run generate`.\n';

/** Committed files that are made from the schemas, by their path in the repository. */
export const generatedFiles: Record<string, () => string> = {
  'deploy/chart/files/crds.yaml': () => NOTICE + toYaml(...customResourceDefinitions()),
  'docs/api.md': apiPage,
};
