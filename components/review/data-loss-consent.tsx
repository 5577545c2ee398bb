import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import type { DataLoss } from '@/model/api/status';

interface DataLossConsentProps {
  dataLoss: DataLoss;
  given: boolean;
  onChange: (given: boolean) => void;
}

const DESTROYS = { title: 'This destroys records', label: 'I accept that these records are lost' };
const BRINGS_BACK = {
  title: 'This brings deleted records back',
  label: 'I accept that deleted records return',
};

export function DataLossConsent({ dataLoss, given, onChange }: DataLossConsentProps) {
  const { title, label } = dataLoss.risks.every(({ kind }) => kind === 'Returned')
    ? BRINGS_BACK
    : DESTROYS;
  return (
    <Callout tone="broken" title={title}>
      <ul className="space-y-1">
        {dataLoss.risks.map(({ message, remedy }, index) => (
          <li key={index}>
            {message} <span className="text-muted">{remedy}</span>
          </li>
        ))}
      </ul>
      <div className="pt-1 font-medium">
        {dataLoss.accepted ? (
          'The cluster already carries consent to this, in its acko.io/accept-data-loss annotation.'
        ) : (
          <Checkbox label={label} checked={given} onChange={onChange} />
        )}
      </div>
    </Callout>
  );
}
