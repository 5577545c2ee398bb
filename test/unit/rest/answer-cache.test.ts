import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { AnswerCache } from '@/server/auth/answer-cache';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('an answer lasts its lifetime, however often it is used', async () => {
  const cache = new AnswerCache(1000, 10);
  await cache.get('key', async () => 'first');
  vi.advanceTimersByTime(999);
  expect(await cache.get('key', async () => 'second')).toBe('first');
  vi.advanceTimersByTime(1);
  expect(await cache.get('key', async () => 'second')).toBe('second');
});

test('a failure is not remembered', async () => {
  const cache = new AnswerCache(1000, 10);
  await expect(cache.get('key', () => Promise.reject(new Error('away')))).rejects.toThrow('away');
  expect(await cache.get('key', async () => 'back')).toBe('back');
});

test('a full cache forgets its oldest answer', async () => {
  const cache = new AnswerCache(1000, 2);
  for (const key of ['a', 'b', 'c']) await cache.get(key, async () => 'old');
  expect(await cache.get('c', async () => 'new')).toBe('old');
  expect(await cache.get('a', async () => 'new')).toBe('new');
});

test("one caller's answers can be forgotten before their time", async () => {
  const cache = new AnswerCache(1000, 10);
  const keys = ['one list', 'one watch', 'two list'];
  for (const key of keys) await cache.get(key, async () => 'old');
  cache.forget('one ');
  const answers = await Promise.all(keys.map((key) => cache.get(key, async () => 'new')));
  expect(answers).toEqual(['new', 'new', 'old']);
});
