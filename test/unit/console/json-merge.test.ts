import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { mergeEdits } from '@/components/review/json-merge';
import { mergePatchBetween } from '@/model/merge-patch';

const { map } = fc.letrec((tie) => ({
  value: fc.oneof({ maxDepth: 3 }, fc.nat(3), fc.array(fc.nat(2), { maxLength: 2 }), tie('map')),
  map: fc.dictionary(fc.constantFrom('a', 'b', 'constructor'), tie('value'), {
    noNullPrototype: true,
  }),
}));

const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
const at = (value, key) => (isMap(value) && Object.hasOwn(value, key) ? value[key] : undefined);

/** RFC 7386, section 2. */
function applyPatch(target, patch) {
  if (!isMap(patch)) return patch;
  const result = isMap(target) ? { ...target } : {};
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) delete result[key];
    else result[key] = applyPatch(at(result, key), value);
  }
  return result;
}

function expectKept(base, theirs, merged) {
  if (!isMap(base) || !isMap(theirs)) {
    if (!isMap(theirs) && JSON.stringify(base) !== JSON.stringify(theirs)) {
      expect(merged).toEqual(theirs);
    }
    return;
  }
  for (const key of Object.keys({ ...base, ...theirs })) {
    expectKept(at(base, key), at(theirs, key), at(merged, key));
  }
}

test('a merge patch turns the one object into the other', () => {
  fc.assert(
    fc.property(map, map, (from, to) => {
      expect(applyPatch(from, mergePatchBetween(from, to))).toEqual(to);
    }),
    { seed: 1 },
  );
});

describe('merging two edits', () => {
  test("never undoes the other person's change", () => {
    fc.assert(
      fc.property(map, map, map, (base, mine, theirs) => {
        expectKept(base, theirs, mergeEdits(base, mine, theirs).merged);
      }),
      { seed: 2, numRuns: 500 },
    );
  });

  test('keeps changes to different fields of one Aerospike namespace', () => {
    const spec = (settings) => ({ namespaces: [{ name: 'orders', ...settings }] });
    expect(mergeEdits(spec({}), spec({ ttl: 5 }), spec({ copies: 3 }))).toEqual({
      merged: spec({ ttl: 5, copies: 3 }),
      conflicts: [],
    });
  });

  test('names the field that both changed, and leaves theirs', () => {
    const edits = [3, 4, 5].map((size) => ({ spec: { size } }));
    expect(mergeEdits(...edits)).toEqual({ merged: edits[2], conflicts: ['spec.size'] });
  });

  test('does not pair the items of a list that the other person reordered', () => {
    const base = [{ id: 1 }, { id: 2 }];
    const mine = [{ id: 1, zone: 'a' }, { id: 2 }];
    const theirs = [{ id: 2 }, { id: 1 }];
    expect(mergeEdits({ racks: base }, { racks: mine }, { racks: theirs })).toEqual({
      merged: { racks: theirs },
      conflicts: ['racks'],
    });
  });
});
