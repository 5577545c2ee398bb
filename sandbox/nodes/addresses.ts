import { randomInt } from 'node:crypto';
import { isPortFree, takeLock } from '../ports';
import { SandboxError } from '../sandbox-error';

const AEROSPIKE_PORT = 3000;
const FIRST_POOLED = 512;
const POOL_SIZE = 65_000 - FIRST_POOLED;

/** One sandbox's part of loopback, `127.<range>.0.0/16`: nodes first, then pods and load balancers. */
export class Addresses {
  private readonly taken = new Set<string>();
  private next = 0;

  private constructor(
    readonly range: number,
    readonly unlock: () => void,
  ) {}

  static async claim(preferred?: number): Promise<Addresses> {
    for (let range = preferred ?? randomInt(16, 250); ; range = randomInt(16, 250)) {
      const unlock = await takeLock(`range-${range}`);
      if (!unlock) continue;
      if (await isPortFree(AEROSPIKE_PORT, `127.${range}.0.1`)) return new Addresses(range, unlock);
      unlock();
      throw new SandboxError(
        `Another program listens on 0.0.0.0:${AEROSPIKE_PORT}, and would answer in place of every ` +
          'simulated Aerospike server. Stop it, or make it listen on 127.0.0.1 alone.',
      );
    }
  }

  ofNode(index: number): { internal: string; external: string } {
    return { internal: this.at(1 + index), external: this.at(257 + index) };
  }

  /** Keeps an address from an earlier run, if it can. */
  keep(address: string | undefined): string | undefined {
    if (!address?.startsWith(`127.${this.range}.`) || this.taken.has(address)) return undefined;
    this.taken.add(address);
    return address;
  }

  /** Goes round the pool, so that a new pod does not get the address of one that just left. */
  take(): string {
    for (;;) {
      const offset = FIRST_POOLED + (this.next++ % POOL_SIZE);
      const address = offset % 256 > 0 && offset % 256 < 255 && this.keep(this.at(offset));
      if (address) return address;
    }
  }

  release(address: string): void {
    this.taken.delete(address);
  }

  private at(offset: number) {
    return `127.${this.range}.${offset >> 8}.${offset & 255}`;
  }
}
