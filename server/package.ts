import path from 'node:path';

/** This file and the bundle both lie one folder below it. */
export const packageRoot = path.dirname(import.meta.dirname);
