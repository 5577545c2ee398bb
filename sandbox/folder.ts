import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { join } from 'node:path';
import { takeLock } from './ports';
import { SandboxError } from './sandbox-error';

const FORMAT = '1';
const FORMAT_FILE = 'sandbox-format';

/** Makes the folder or checks that it is a sandbox's, and keeps other sandboxes out. Returns the unlock. */
export async function claimFolder(folder: string): Promise<() => void> {
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.accessSync(folder, fs.constants.W_OK);
  } catch (error) {
    throw new SandboxError(`Cannot use ${folder} (${String(error)}). Choose another with --dir.`);
  }
  checkFormat(folder);
  const id = createHash('sha256').update(fs.realpathSync(folder)).digest('hex').slice(0, 32);
  const unlock = await takeLock(`folder-${id}`);
  if (unlock) return unlock;
  throw new SandboxError(`A sandbox already runs in ${folder}. Stop it, or choose another --dir.`);
}

function checkFormat(folder: string) {
  const file = join(folder, FORMAT_FILE);
  if (fs.readdirSync(folder).length === 0) fs.writeFileSync(file, `${FORMAT}\n`);
  if (!fs.existsSync(file)) {
    throw new SandboxError(`${folder} holds files that are no sandbox's. Choose another --dir.`);
  }
  const format = fs.readFileSync(file, 'utf8').trim();
  if (format === FORMAT) return;
  throw new SandboxError(
    `${folder} has format ${format}, and this Gantry reads format ${FORMAT}. Delete it, or choose another --dir.`,
  );
}
