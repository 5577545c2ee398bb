import clsx from 'clsx';
import { structuredPatch, type StructuredPatchHunk } from 'diff';
import { useMemo } from 'react';
import { enclosingLines } from './enclosing-lines';

const lineColours: Partial<Record<string, string>> = {
  '+': 'bg-healthy-tint text-healthy',
  '-': 'bg-broken-tint text-broken',
};

/** Where the first changed line stands, in the text that has it. */
function placeOf(
  { lines, oldStart, newStart }: StructuredPatchHunk,
  before: string,
  after: string,
) {
  const first = lines.findIndex((line) => /^[+-]/.test(line));
  return lines[first]?.startsWith('-')
    ? enclosingLines(before.split('\n'), oldStart - 1 + first)
    : enclosingLines(after.split('\n'), newStart - 1 + first);
}

function Hunk({ lines, place }: { lines: string[]; place: string[] }) {
  return (
    <div className="pb-1">
      <div className="bg-sunken text-muted mb-1 px-3 font-sans">{place.join(' › ')}</div>
      {lines
        .filter((line) => !line.startsWith('\\'))
        .map((line, index) => (
          <div
            key={index}
            className={clsx('px-3 whitespace-pre', lineColours[line.charAt(0)] ?? 'text-muted')}
          >
            {line.charAt(0)} {line.slice(1)}
          </div>
        ))}
    </div>
  );
}

interface DiffViewProps {
  label: string;
  before: string;
  after: string;
}

export function DiffView({ label, before, after }: DiffViewProps) {
  const { hunks } = useMemo(
    () => structuredPatch('', '', before, after, '', '', { context: 3 }),
    [before, after],
  );
  if (hunks.length === 0) return <p className="text-muted">No difference.</p>;
  return (
    <div
      role="region"
      aria-label={label}
      tabIndex={0}
      className="panel max-h-96 overflow-auto font-mono text-xs leading-5"
    >
      <div className="w-max min-w-full divide-y">
        {hunks.map((hunk) => (
          <Hunk key={hunk.newStart} lines={hunk.lines} place={placeOf(hunk, before, after)} />
        ))}
      </div>
    </div>
  );
}
