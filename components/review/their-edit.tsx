import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { DiffView } from '@/components/ui/diff-view';
import type { Manifest } from '@/model/api/kubernetes';
import { comparableYaml } from './manifest';

interface TheirEditProps {
  before: Manifest;
  after: Manifest;
  /** The fields that both people changed. */
  conflicts: string[];
  onKeep: () => void;
}

export function TheirEdit({ before, after, conflicts, onKeep }: TheirEditProps) {
  return (
    <Callout tone="look" title="Someone else changed this meanwhile">
      <DiffView
        label="Their change"
        before={comparableYaml(before)}
        after={comparableYaml(after)}
      />
      <p>
        {conflicts.length === 0
          ? 'You changed other fields, so both changes can stand.'
          : `You both changed ${conflicts.join(', ')}. Theirs stands there; to overrule it, make that change again.`}
      </p>
      <Button small onClick={onKeep}>
        Keep their change
      </Button>
    </Callout>
  );
}
