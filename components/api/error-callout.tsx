import { Callout } from '@/components/ui/callout';
import type { ApiFinding } from '@/model/rest/shapes';
import { ApiError } from './request';

export function FindingList({ findings }: { findings: ApiFinding[] }) {
  return (
    <ul className="space-y-1">
      {findings.map(({ path, message }, index) => (
        <li key={index}>
          {path && <code className="text-muted mr-2 text-xs">{path}</code>} {message}
        </li>
      ))}
    </ul>
  );
}

/** A failed request, with the fields at fault if it names any. */
export function ErrorCallout({ error }: { error: Error }) {
  const problem = error instanceof ApiError ? error.problem : undefined;
  return (
    <Callout tone="broken" title={problem?.title ?? 'The request failed'}>
      {problem?.errors.length ? <FindingList findings={problem.errors} /> : <p>{error.message}</p>}
    </Callout>
  );
}
