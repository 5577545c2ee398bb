'use client';

import { Monitor, Moon, Sun, type LucideIcon } from 'lucide-react';
import { useState } from 'react';
import { THEME_COOKIE, themes, type Theme } from './theme';

const ONE_YEAR = 365 * 24 * 3600;

const choices: Record<Theme, { label: string; icon: LucideIcon }> = {
  system: { label: 'System theme', icon: Monitor },
  light: { label: 'Light theme', icon: Sun },
  dark: { label: 'Dark theme', icon: Moon },
};

function applyTheme(theme: Theme) {
  document.documentElement.dataset.theme = theme;
  document.cookie = `${THEME_COOKIE}=${theme}; Path=/; Max-Age=${ONE_YEAR}; SameSite=Lax`;
}

export function ThemeSwitch({ initial }: { initial: Theme }) {
  const [current, setCurrent] = useState(initial);
  return (
    <div role="group" aria-label="Theme" className="flex rounded border p-px">
      {themes.map((theme) => {
        const { label, icon: Icon } = choices[theme];
        return (
          <button
            key={theme}
            type="button"
            aria-label={label}
            title={label}
            aria-pressed={theme === current}
            className="text-muted hover:text-ink aria-pressed:bg-sunken aria-pressed:text-ink grid size-6 place-items-center rounded-xs"
            onClick={() => {
              setCurrent(theme);
              applyTheme(theme);
            }}
          >
            <Icon aria-hidden size={13} />
          </button>
        );
      })}
    </div>
  );
}
