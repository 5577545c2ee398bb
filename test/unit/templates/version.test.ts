import { expect, test } from 'vitest';
import { givesTheSame } from '@/model/resolve/template-version';

const spelledOut = { volumeMode: 'Filesystem', accessModes: ['ReadWriteOnce'] };

test.for([
  ['an empty storage gives a volume', {}, { storage: {} }, false],
  [
    'no class is not the default class',
    { storage: {} },
    { storage: { storageClassName: '' } },
    false,
  ],
  ["a volume's defaults say nothing new", { storage: {} }, { storage: spelledOut }, true],
])('%s', ([, before, after, isSame]) => {
  expect(givesTheSame(before, after)).toBe(isSame);
});
