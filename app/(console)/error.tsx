'use client';

import { Button } from '@/components/ui/button';
import { Failed } from '@/components/ui/states';

export default function PageError({ error }: { error: Error }) {
  const reload = <Button onClick={() => location.reload()}>Reload</Button>;
  return (
    <Failed title="This page broke" action={reload}>
      Your clusters are not affected. If a reload does not help, report this: {error.message}
    </Failed>
  );
}
