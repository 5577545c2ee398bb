import type { Parameter } from './parameters';

/** A value as the server holds it, or its complaint with the line of cfg.c that prints it. */
export type Reading = { value: string } | { complaint: string; source: number };

const TIME_UNITS: Record<string, bigint> = { '': 1n, s: 1n, m: 60n, h: 3600n, d: 86_400n };
const SIZE_UNITS = Object.fromEntries(
  ['', 'k', 'm', 'g', 't', 'p'].map((unit, power) => [unit, 1024n ** BigInt(power)]),
);

export function readValue(parameter: Parameter, words: string[]): Reading {
  const { key, type } = parameter;
  const [word] = words;
  if (word === undefined) return { complaint: `missing value for ${key}`, source: 1680 };
  if (key === 'node-id') return readNodeId(word);
  if (type === 'integer') return readNumber(parameter, word, SIZE_UNITS);
  if (type === 'seconds') return readNumber(parameter, word, TIME_UNITS);
  if (type === 'boolean') {
    return /^(true|false)$/i.test(word)
      ? { value: word.toLowerCase() }
      : { complaint: `${key} must be true or false or yes or no, not ${word}`, source: 1742 };
  }
  if (type === 'enum' && !parameter.values.includes(word)) {
    return { complaint: `${key} has unknown value '${word}'`, source: 1648 };
  }
  return { value: key.endsWith('address-port') ? words.slice(0, 2).join(':') : word };
}

function readNumber({ key, min, max }: Parameter, word: string, units: typeof TIME_UNITS): Reading {
  const [, digits, suffix = ''] = /^(-?\d+)([a-z]?)$/.exec(word.toLowerCase()) ?? [];
  const unit = units[suffix];
  const isWide = (max ?? 0n) > 2n ** 32n;
  const isSigned = (min ?? 0n) < 0n;
  if (digits === undefined || unit === undefined || (digits.startsWith('-') && !isSigned)) {
    const complaint = `${key} must be an unsigned number, not ${word}`;
    return { complaint, source: isWide ? 1809 : 1855 };
  }
  const value = BigInt(digits) * unit;
  if (value < (min ?? value) || value > (max ?? value)) {
    const complaint = `${key} must be >= ${min} and <= ${max}, not ${value}`;
    return { complaint, source: isWide ? 1840 : 1886 };
  }
  return { value: String(value) };
}

function readNodeId(word: string): Reading {
  if (!/^0*[0-9a-f]{1,16}$/i.test(word)) {
    return { complaint: `node-id must be a 64-bit hex number, not ${word}`, source: 1766 };
  }
  const value = BigInt(`0x${word}`).toString(16).toUpperCase();
  return value === '0'
    ? { complaint: 'node-id must be >= 1 and <= ffffffffffffffff, not 0', source: 1791 }
    : { value };
}
