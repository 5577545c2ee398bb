import path from 'node:path';
import manifest from '../package.json';

export const VERSION = manifest.version;

/** This file and the bundle both lie one folder below it. */
export const packageRoot = path.dirname(import.meta.dirname);
