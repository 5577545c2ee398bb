import fc from 'fast-check';

/** Seeded choices. The seed fixes what is done and in which order, though not what it races with. */
export function dice(seed: number) {
  const rolls = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 100_000 }).values();
  const below = (limit) => rolls.next().value % limit;
  const pick = (choices) => choices[below(choices.length)];
  return {
    below,
    pick,
    weighted: (weights) =>
      pick(Object.entries(weights).flatMap(([name, weight]) => Array(weight).fill(name))),
  };
}
