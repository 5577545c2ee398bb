'use client';

interface SegmentsProps {
  label: string;
  choices: { id: string; label: string; count?: number }[];
  value: string;
  onChange: (id: string) => void;
}

/** A few choices side by side, of which one is pressed. */
export function Segments({ label, choices, value, onChange }: SegmentsProps) {
  return (
    <div role="group" aria-label={label} className="flex flex-wrap sm:gap-1">
      {choices.map((choice) => (
        <button
          key={choice.id}
          type="button"
          aria-pressed={choice.id === value}
          className="text-muted hover:text-ink aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:border-line-strong h-8 rounded border border-transparent px-1.5 sm:px-2.5 font-medium whitespace-nowrap"
          onClick={() => onChange(choice.id)}
        >
          {choice.label}
          {choice.count !== undefined && (
            <span className="text-muted font-normal tabular-nums"> {choice.count}</span>
          )}
        </button>
      ))}
    </div>
  );
}
