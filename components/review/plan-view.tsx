import { Badge } from '@/components/ui/badge';
import { DiffView } from '@/components/ui/diff-view';
import { Disclosure } from '@/components/ui/disclosure';
import { Section } from '@/components/ui/section';
import { Table, Td, Th, Tr } from '@/components/ui/table';
import type { RackConfigDiff, Step } from '@/model/plan/types';
import { stepLabels } from './step-labels';

function describeSteps(steps: Step[]): string {
  if (steps.length === 0) return 'No pod is restarted, added or removed.';
  if (!steps.some((step) => step.gated)) return 'No step stops a server that is serving.';
  return 'Before it stops a server, Gantry waits until the cluster is whole and no data is moving.';
}

function StepRow({ step, number }: { step: Step; number: number }) {
  const { label, tone } = stepLabels[step.action];
  return (
    <Tr>
      <Td className="text-muted w-0 tabular-nums">{number}</Td>
      <Td className="font-mono text-xs whitespace-pre">{step.pods.join('\n')}</Td>
      <Td>
        <Badge tone={tone}>{label}</Badge>
      </Td>
      <Td className="w-full sm:min-w-48">
        {step.reason}
        {step.destroys?.length ? (
          <span className="text-broken block">Destroys records of {step.destroys.join(', ')}.</span>
        ) : null}
      </Td>
    </Tr>
  );
}

export function StepsView({ steps }: { steps: Step[] }) {
  const head = ['Step', 'Pod', 'Action', 'Why'].map((title) => <Th key={title}>{title}</Th>);
  return (
    <Section title="Plan" description={describeSteps(steps)}>
      {steps.length > 0 && (
        <Table label="Steps" head={head}>
          {steps.map((step, index) => (
            <StepRow key={index} step={step} number={index + 1} />
          ))}
        </Table>
      )}
    </Section>
  );
}

export function ConfigDiffView({ racks }: { racks: RackConfigDiff[] }) {
  return racks
    .filter(({ before, after }) => before !== after)
    .map(({ rack, before, after }, index) => {
      const title = `aerospike.conf${racks.length > 1 ? ` of rack ${rack}` : ''}`;
      return (
        <Disclosure key={rack} summary={title} open={index === 0 && before !== ''}>
          <DiffView label={`Changes to ${title}`} before={before} after={after} />
        </Disclosure>
      );
    });
}
