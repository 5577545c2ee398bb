import { Callout } from '@/components/ui/callout';
import type { Metrics } from '@/model/rest/servers';

export function SilentServers({ silent }: Pick<Metrics, 'silent'>) {
  if (silent.length === 0) return null;
  return (
    <Callout tone="look" title="These servers did not answer, and are not counted">
      <ul>
        {silent.map(({ pod, message }) => (
          <li key={pod}>
            <span className="font-medium">{pod}</span>: {message}
          </li>
        ))}
      </ul>
    </Callout>
  );
}
