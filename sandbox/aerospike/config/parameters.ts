import rows from './parameters.json';

export interface Parameter {
  context: string;
  key: string;
  type: string;
  min?: bigint;
  max?: bigint;
  values: string[];
  default?: string;
  community: boolean;
  live: boolean;
  since?: string;
}

const table: Parameter[] = rows.map((row) => ({
  ...row,
  min: row.min ? BigInt(row.min) : undefined,
  max: row.max ? BigInt(row.max) : undefined,
  values: row.values ? row.values.split('|') : [],
  default: row.default || undefined,
  community: row.community === 'yes',
  live: row.live === 'yes',
  since: row.since || undefined,
}));

/** Where the real server is stricter than its published ranges. */
const MEASURED_RANGES: Record<string, Pick<Parameter, 'min' | 'max'>> = {
  'proto-fd-max': { min: 1024n, max: 2_097_152n },
  'replication-factor': { min: 1n, max: 8n },
};

const byContext = new Map<string, Map<string, Parameter>>();
for (const parameter of table) {
  const keys = byContext.get(parameter.context) ?? new Map<string, Parameter>();
  keys.set(parameter.key, { ...parameter, ...MEASURED_RANGES[parameter.key] });
  byContext.set(parameter.context, keys);
}

export function parametersOf(context: string): ReadonlyMap<string, Parameter> {
  return byContext.get(context) ?? new Map();
}
