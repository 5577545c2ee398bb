import type { ReactNode } from 'react';
import { ApiProvider } from '@/components/api/provider';
import { Shell } from '@/components/shell/shell';
import { storedTheme } from '@/components/shell/stored-theme';

export default async function ConsoleLayout({ children }: { children: ReactNode }) {
  return (
    <ApiProvider>
      <Shell theme={await storedTheme()}>{children}</Shell>
    </ApiProvider>
  );
}
