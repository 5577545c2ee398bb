'use client';

import { Menu as BaseMenu } from '@base-ui/react/menu';
import clsx from 'clsx';
import { Ellipsis, type LucideIcon } from 'lucide-react';
import { buttonClass } from './button';

interface MenuItem {
  label: string;
  icon: LucideIcon;
  destructive?: boolean;
  disabledReason?: string;
  onSelect: () => void;
}

function Item({ label, icon: Icon, destructive, disabledReason, onSelect }: MenuItem) {
  return (
    <BaseMenu.Item
      disabled={Boolean(disabledReason)}
      onClick={onSelect}
      className={clsx(
        'data-highlighted:bg-sunken flex gap-2 rounded-sm px-2 py-1.5 outline-none',
        disabledReason ? 'text-muted cursor-not-allowed' : 'cursor-pointer',
        destructive && !disabledReason && 'text-broken',
      )}
    >
      <Icon aria-hidden size={14} className="mt-0.75 shrink-0" />
      <span>
        {label}
        {disabledReason && <span className="block text-xs">{disabledReason}</span>}
      </span>
    </BaseMenu.Item>
  );
}

export function Menu({ label, items }: { label: string; items: MenuItem[] }) {
  return (
    <BaseMenu.Root modal={false}>
      <BaseMenu.Trigger aria-label={label} className={buttonClass({})}>
        <Ellipsis aria-hidden size={14} />
      </BaseMenu.Trigger>
      <BaseMenu.Portal>
        <BaseMenu.Positioner align="end" sideOffset={4}>
          <BaseMenu.Popup className="panel max-w-72 min-w-44 p-1 shadow-lg outline-none">
            {items.map((item) => (
              <Item key={item.label} {...item} />
            ))}
          </BaseMenu.Popup>
        </BaseMenu.Positioner>
      </BaseMenu.Portal>
    </BaseMenu.Root>
  );
}
