'use client';

import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Button } from './button';

const PAGE_SIZE = 50;

interface Page<Item> {
  items: Item[];
  number: number;
  last: number;
  total: number;
}

/** The wanted page, counted from 1, or the nearest that exists. */
export function pageOf<Item>(all: Item[], wanted: number): Page<Item> {
  const last = Math.max(1, Math.ceil(all.length / PAGE_SIZE));
  const number = Math.min(last, Math.max(1, Math.trunc(wanted) || 1));
  const items = all.slice((number - 1) * PAGE_SIZE, number * PAGE_SIZE);
  return { items, number, last, total: all.length };
}

export function Pager({ page, onChange }: { page: Page<unknown>; onChange: (to: number) => void }) {
  const { items, number, last, total } = page;
  if (last === 1) return null;
  const skipped = (number - 1) * PAGE_SIZE;
  return (
    <nav aria-label="Pages" className="flex items-center justify-end gap-2">
      <span className="text-muted tabular-nums">
        {skipped + 1}–{skipped + items.length} of {total}
      </span>
      <Button
        repeatable
        icon={ChevronLeft}
        aria-label="Previous page"
        disabledReason={number === 1 ? 'This is the first page.' : undefined}
        onClick={() => onChange(number - 1)}
      />
      <Button
        repeatable
        icon={ChevronRight}
        aria-label="Next page"
        disabledReason={number === last ? 'This is the last page.' : undefined}
        onClick={() => onChange(number + 1)}
      />
    </nav>
  );
}
