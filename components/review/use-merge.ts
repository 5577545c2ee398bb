import { useState } from 'react';
import type { Manifest } from '@/model/api/kubernetes';
import { mergeEdits, type Choices, type Conflict, type Side } from './json-merge';

export type MergeState = ReturnType<typeof useMerge>;

/** Two edits of one manifest, merged with the sides that the user has chosen so far. */
export function useMerge(base: Manifest, mine: Manifest, theirs: Manifest) {
  const [choices, setChoices] = useState<Choices>({});
  const { merged, conflicts } = mergeEdits(base, mine, theirs, choices);
  return {
    merged,
    conflicts,
    isDecided: conflicts.every(({ chosen }) => chosen !== undefined),
    choose: ({ id }: Conflict, side: Side) => setChoices((last) => ({ ...last, [id]: side })),
  };
}
