import { expect, test } from 'vitest';
import { createListResponder } from '@/server/rest/list-response';

test('each answer has its own list, whatever was answered before', async () => {
  const respondWith = createListResponder();
  const [a, b, newerB] = [{ name: 'a' }, { name: 'b' }, { name: 'b', phase: 'Error' }];
  const lists = [
    { items: [a, b] },
    { items: [a, b] },
    { items: [a, newerB] },
    { items: [a] },
    { items: [a], continue: 'next' },
    { items: [] },
  ];
  for (const list of lists) expect(await respondWith(list).json()).toEqual(list);
});
