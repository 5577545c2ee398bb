import { parsePath } from '../field-path';
import type { Findings } from '../findings';
import { valueAt } from '../json';
import { templateProblem } from '../manifest/placeholders';

/** Kubernetes itself fills in `$(VARIABLE)` in these. */
const EXPANDED = /\.(subPathExpr|env\[\d+\]\.value)$/;

/**
 * A placeholder is at home in a command or an alert. Where one is the cause of an error, the file
 * is a template, and the other errors are noise.
 */
export function orUnrendered(manifest: unknown, findings: Findings): Findings {
  for (const { path } of findings.errors.filter((error) => !EXPANDED.test(error.path))) {
    const value = valueAt(manifest, parsePath(path));
    const message = typeof value === 'string' && templateProblem(value);
    if (message) return { errors: [{ path, message }], warnings: [] };
  }
  return findings;
}
