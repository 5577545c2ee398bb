import { parsePath } from '../field-path';
import type { Findings } from '../findings';
import { valueAt } from '../json';
import { templateProblem } from '../manifest/placeholders';

/** Fields in which Kubernetes, a shell or an agent fills in placeholders later. */
const FREE_TEXT = /\.(subPathExpr|value|command|args|annotations|metricLabels|customRules)\b/;
const ABOUT_THE_KEY = /is not a (field|key) /;

/**
 * A placeholder is at home in a command or an alert. Where one is the cause of an error, the file
 * is a template, and the other errors are noise.
 */
export function orUnrendered(manifest: unknown, findings: Findings): Findings {
  for (const { path, message: reason } of findings.errors) {
    if (FREE_TEXT.test(path) || ABOUT_THE_KEY.test(reason)) continue;
    const value = valueAt(manifest, parsePath(path));
    const message = typeof value === 'string' && templateProblem(value);
    if (message) return { errors: [{ path, message }], warnings: [] };
  }
  return findings;
}
