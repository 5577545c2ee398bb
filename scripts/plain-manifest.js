import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { renderChart } from './helm.js';
import { root } from './shell.js';

export const plainManifestFile = path.join(root, 'deploy/gantry.yaml');

const HEAD = `# Generated from the chart by \`npm run generate\`. Apply the CRDs first: \`gantry crds | kubectl apply --server-side -f -\`.
apiVersion: v1
kind: Namespace
metadata:
  name: gantry-system
`;

/** The chart with its default values, for those who do not use Helm. */
export function plainManifest() {
  // Helm versions differ in the blank lines that they leave.
  return HEAD + renderChart('--set=crds.install=false').replace(/^(# Source: .*)?\n/gm, '');
}

if (process.argv[1] === import.meta.filename) writeFileSync(plainManifestFile, plainManifest());
