'use client';

import { Checkbox } from '@/components/ui/checkbox';
import { valueAt } from '@/model/json';
import { clusterAnnotations } from '@/model/names';
import { set } from '../draft/edits';
import { useForm } from '../fields/form-context';
import { FormSection } from '../fields/layout';
import { OPEN_ACCESS } from './network-edits';

const { acceptOpenAccess } = clusterAnnotations;

/** Offered only where a finding names it as a way out, and kept once it is ticked. */
export function OpenAccessSection() {
  const { manifest, problems, edit } = useForm();
  const isAccepted = valueAt(manifest, OPEN_ACCESS) === 'true';
  if (!isAccepted && !problems.some(({ message }) => message.includes(acceptOpenAccess)))
    return null;
  return (
    <FormSection title="Open access" description="Only if you cannot limit who connects.">
      <div className="col-span-full">
        <Checkbox
          label="Accept that whoever reaches this database has full access, with no login"
          hint={`Sets the annotation ${acceptOpenAccess}.`}
          checked={isAccepted}
          onChange={(accepts) => edit(set(OPEN_ACCESS, accepts ? 'true' : undefined))}
        />
      </div>
    </FormSection>
  );
}
