import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

interface TableProps {
  label: string;
  /** The header row's `Th` cells. */
  head: ReactNode;
  children: ReactNode;
}

export function Table({ label, head, children }: TableProps) {
  return (
    <div tabIndex={0} className="panel relative overflow-x-auto">
      <table aria-label={label} className="w-full text-left">
        <thead>
          <tr>{head}</tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

export function Th({ className, ...props }: ComponentProps<'th'>) {
  return (
    <th scope="col" {...props} className={clsx('caption h-8 px-3 whitespace-nowrap', className)} />
  );
}

export function Tr({ className, ...props }: ComponentProps<'tr'>) {
  return <tr {...props} className={clsx('hover:bg-sunken/60 border-t', className)} />;
}

export function Td({ className, ...props }: ComponentProps<'td'>) {
  return <td {...props} className={clsx('h-9 px-3 py-1', className)} />;
}
