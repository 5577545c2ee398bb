'use client';

import { useId, type ComponentProps, type ReactNode } from 'react';

interface CheckboxProps extends Omit<ComponentProps<'input'>, 'onChange' | 'type' | 'className'> {
  /** Without one, give an `aria-label`. */
  label?: ReactNode;
  hint?: ReactNode;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, onChange, ...props }: CheckboxProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="flex items-start gap-2">
      <input
        {...props}
        id={id}
        type="checkbox"
        aria-describedby={hintId}
        className="accent-accent my-0.75 size-3.5 shrink-0"
        onChange={(event) => onChange(event.target.checked)}
      />
      {label && (
        <div>
          <label htmlFor={id}>{label}</label>
          {hint && (
            <p id={hintId} className="text-muted text-xs">
              {hint}
            </p>
          )}
        </div>
      )}
    </div>
  );
}
