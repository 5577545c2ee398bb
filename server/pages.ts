import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Site } from './http';
import { packageRoot } from './package';

const isDevelopment =
  process.env.NODE_ENV === 'development' && existsSync(path.join(packageRoot, 'app'));

export function assertConsoleIsBuilt(): void {
  if (!isDevelopment && !existsSync(path.join(packageRoot, '.next/BUILD_ID'))) {
    throw new Error('The console is not built. Run `npm run build`, or use --role operator.');
  }
}

/** Starts Next.js. Only the roles that have a console pay for loading it. */
export async function startPages(hostname: string, port: number): Promise<Site> {
  const mode = isDevelopment ? 'development' : 'production';
  Object.assign(process.env, { NODE_ENV: mode, NEXT_TELEMETRY_DISABLED: '1' });
  const { default: next } = await import('next');
  const app = next({ dev: isDevelopment, dir: packageRoot, hostname, port });
  await app.prepare();
  return app.getRequestHandler();
}
