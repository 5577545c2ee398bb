import { ensureBinaries } from '@/sandbox/control-plane/binaries';
import { buildServer } from '@/scripts/build-server.js';
import { installOfficialClient } from '../support/official-client';

/** Once, so that the files do not all fetch the same things while their deadlines run. */
export default async function setUp() {
  await buildServer();
  await ensureBinaries({ progress: console.error });
  await installOfficialClient();
}
