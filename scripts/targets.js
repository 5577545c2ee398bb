import { installDependencies } from './install.js';

/** Installs and builds whatever is missing or stale. */
export async function build({ withConsole }) {
  installDependencies();
  // These need esbuild, which has only now been installed.
  const { buildServer } = await import('./build-server.js');
  const { buildConsole } = await import('./build-console.js');
  await buildServer();
  if (withConsole) await buildConsole();
}
