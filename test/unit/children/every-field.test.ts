import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { clusterSpecSchema } from '@/model/api/cluster';
import { valueAt } from '@/model/json';
import { everyField } from '@/test/fixtures/every-field';
import { childrenOf, resolved } from './resolved';

/** Fields that steer what the operator does over time, and shape no child object. */
const BEHAVIOURS = [
  /\.(initMethod|wipeMethod|cascadeDelete|localStorageClasses|deleteLocalStorageOnRestart)$/,
  /(BatchSize|maxIgnorablePods|podManagementPolicy|localPVRequired)$/,
  /^(enableDynamicConfigUpdate|fastRefill|maxUnavailable|disablePDB|paused)$/,
  /^(operations|aerospikeAccessControl|templateRef)\b/,
];

/** Fields that only the validator acts on: one silences a warning, and one has a single valid value. */
const RULES = /(skipWorkDirValidate|heartbeat\.mode)$/;

/** Only for people to read. */
const WORDS = ['overrides.description'];

const isOurs = (schema) => schema?.properties && !schema.title?.startsWith('Kubernetes ');

/** Down to plain values, open maps and Kubernetes' own types. `[]` stands for any item of a list. */
function fieldsOf(schema, path = []) {
  if (isOurs(schema.items)) return fieldsOf(schema.items, [...path, '[]']);
  const members = isOurs(schema) ? Object.entries(schema.properties) : [];
  if (members.length === 0) return [{ path, schema, name: path.join('.').replaceAll('.[]', '[]') }];
  return members.flatMap(([key, member]) => fieldsOf(member, [...path, key]));
}

function placesOf(value, [step, ...rest]) {
  if (value === undefined) return [];
  if (step === undefined) return [[]];
  const keys = step === '[]' ? [...value.keys()] : [step];
  return keys.flatMap((key) => placesOf(value[key], rest).map((place) => [key, ...place]));
}

function anotherValue(value, schema) {
  if (schema.enum) return schema.enum.find((option) => option !== value);
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number') return value + 1;
  return typeof value === 'string' ? `1${value}` : undefined;
}

function withOneChange(spec, place, schema) {
  // Through JSON, because the fixture shares objects between its parts.
  const copy = JSON.parse(JSON.stringify(spec));
  valueAt(copy, place.slice(0, -1))[place.at(-1)] = anotherValue(valueAt(copy, place), schema);
  return copy;
}

/** Without the annotations that only echo the spec: those would change for an ignored field too. */
function effectOf(spec) {
  const echo = /^acko\.io\/(.*-hash|config|image|mounts)$/;
  const children = childrenOf(resolved({ size: undefined, image: undefined, ...spec }, {}));
  return JSON.stringify(children, (key, value) => (echo.test(key) ? undefined : value));
}

function testSources(...folders) {
  return folders
    .map((folder) => join(import.meta.dirname, '../..', folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => file.endsWith('.test.ts'))
    .map((file) => readFileSync(file, 'utf8'));
}

const fields = fieldsOf(z.toJSONSchema(clusterSpecSchema, { io: 'input' })).filter(
  ({ name }) => !WORDS.includes(name),
);
const isBehaviour = ({ name }) => [...BEHAVIOURS, RULES].some((pattern) => pattern.test(name));

test('each field, changed alone, changes a child object', () => {
  const idle = fields.filter(
    ({ name, path, schema }) =>
      !isBehaviour({ name }) &&
      !Object.values(everyField).some((spec) =>
        placesOf(spec, path).some(
          (place) => effectOf(withOneChange(spec, place, schema)) !== effectOf(spec),
        ),
      ),
  );
  expect(fields.length).toBeGreaterThan(200);
  expect(idle.map(({ name }) => name)).toEqual([]);
});

test('each field that shapes no child is set by a test of the operator or its rules', () => {
  const [ofOperator, ofRules] = [
    testSources('sandbox', 'drills', 'unit/plan'),
    testSources('unit/model'),
  ];
  const sourcesFor = (name) => (RULES.test(name) ? ofRules : ofOperator);
  const sets = (source, key) => new RegExp(`\\b${key}(:|,| })`).test(source);
  // A rack's storage and a cluster's are one schema, read by the same code.
  const ownKeys = (path) => path.filter((key) => key !== '[]').slice(-2);
  const untested = fields
    .filter(isBehaviour)
    .filter(
      ({ name, path }) =>
        !sourcesFor(name).some((text) => ownKeys(path).every((key) => sets(text, key))),
    );
  expect(untested.map(({ name }) => name)).toEqual([]);
});

test('a template gives what the same overrides give', () => {
  const { overrides, ...spec } = everyField.templated;
  expect(childrenOf(resolved(spec, overrides))).toEqual(
    childrenOf(resolved(everyField.templated, {})),
  );
});
