import { Report, type Findings } from '../findings';

/** Runs checks that callers rely on never to throw: a webhook must answer, whatever it is sent. */
export function collectFindings(check: (report: Report) => void): Findings {
  const report = new Report();
  try {
    check(report);
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    report.error('', `The manifest cannot be checked: ${reason}.`);
  }
  return { errors: report.errors, warnings: report.warnings };
}
