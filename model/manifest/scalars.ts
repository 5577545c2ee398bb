import type { Scalar } from 'yaml';

/**
 * kubectl reads YAML 1.1, and a file must mean the same to it and to Gantry: `yes` and `off` are
 * booleans, and `0644` is octal.
 */
export function scalarValue({ value, type, tag, source = '' }: Scalar): unknown {
  if (type !== 'PLAIN' || tag) return value;
  if (/^(yes|Yes|YES|on|On|ON)$/.test(source)) return true;
  if (/^(no|No|NO|off|Off|OFF)$/.test(source)) return false;
  if (/^0[0-7]+$/.test(source)) return parseInt(source, 8);
  if (!/^[-+]?\d[\d_]*$/.test(source)) return value;
  // Digits beyond the safe range stay text, so that none of them is lost.
  const digits = source.replaceAll('_', '');
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : digits;
}
