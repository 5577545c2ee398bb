import { expect, test } from 'vitest';
import { listResponse } from '@/server/rest/list-response';

test('each answer has its own list, whatever was answered before', async () => {
  const [a, b, newerB] = [{ name: 'a' }, { name: 'b' }, { name: 'b', phase: 'Érror ]' }];
  const lists = [
    { items: [a, b] },
    { items: [a, b] },
    { items: [a, newerB] },
    { items: [a] },
    { items: [a], continue: 'next' },
    { items: [] },
  ];
  for (const list of lists) expect(await listResponse(list).json()).toEqual(list);
});
