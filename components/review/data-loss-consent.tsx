import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import type { DataLoss } from '@/model/api/status';

interface DataLossConsentProps {
  dataLoss: DataLoss;
  given: boolean;
  onChange: (given: boolean) => void;
}

export function DataLossConsent({ dataLoss, given, onChange }: DataLossConsentProps) {
  return (
    <Callout tone="broken" title="This destroys records">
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
          <Checkbox
            label="I accept that these records are lost"
            checked={given}
            onChange={onChange}
          />
        )}
      </div>
    </Callout>
  );
}
