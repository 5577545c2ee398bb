import published from './parameters.json';

/**
 * The table has Aerospike's published keys, corrected where the real server was seen to differ. It is
 * apart from the validator's on purpose: a mistake in one then shows as a disagreement with the other.
 */
interface Row {
  type: string;
  range?: string;
  values?: string;
  default?: string;
  enterprise?: boolean;
  live?: boolean;
  since?: string;
}

export interface Parameter extends Omit<Row, 'range' | 'values'> {
  key: string;
  min?: bigint;
  max?: bigint;
  values: string[];
}

function toParameter(key: string, { range, values, ...row }: Row): Parameter {
  const [min, max] = range?.split('..').map(BigInt) ?? [];
  return { ...row, key, min, max, values: values?.split('|') ?? [] };
}

const byContext = new Map(
  Object.entries<Record<string, Row>>(published).map(([context, rows]) => [
    context,
    new Map(Object.entries(rows).map(([key, row]) => [key, toParameter(key, row)])),
  ]),
);

export function parametersOf(context: string): ReadonlyMap<string, Parameter> {
  return byContext.get(context) ?? new Map();
}
