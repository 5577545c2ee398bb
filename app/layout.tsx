import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { storedTheme } from '@/components/shell/stored-theme';
import './globals.css';

export const metadata: Metadata = {
  title: { default: 'Gantry', template: '%s · Gantry' },
  description: 'A console for Aerospike clusters on Kubernetes',
  icons: '/logo.svg',
};

// Reading a cookie also renders each page per request, which the CSP's nonce needs.
export default async function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en" data-theme={await storedTheme()}>
      <body>{children}</body>
    </html>
  );
}
