import { pino, type Logger } from 'pino';
import pretty from 'pino-pretty';

/** JSON lines on standard output, or lines for people when that is a terminal. */
export function createLog(level: string): Logger {
  const options = {
    level,
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label: string) => ({ level: label }) },
  };
  const forPeople =
    process.stdout.isTTY && pretty({ singleLine: true, sync: true, translateTime: 'SYS:HH:MM:ss' });
  return pino(options, forPeople || process.stdout);
}
