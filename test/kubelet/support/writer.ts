import { setTimeout as sleep } from 'node:timers/promises';
import type { TestContext } from 'vitest';
import { loadOfficialClient } from '../../support/official-client';
import { TestCluster } from './cluster';

/** The official client. It writes numbered records and remembers each that was acknowledged. */
class Writer {
  readonly acknowledged: number[] = [];
  failed = 0;
  private next = 0;

  private constructor(
    private readonly client,
    private readonly keyOf,
  ) {}

  static async connect(cluster: TestCluster) {
    const Aerospike = await loadOfficialClient();
    const hosts = (await cluster.pods()).map(({ status }) => ({ addr: status.podIP, port: 3000 }));
    const client = await Aerospike.connect({ hosts, log: { level: Aerospike.log.OFF } });
    return new Writer(client, (n) => new Aerospike.Key('test', 'records', n));
  }

  async writeUntil(count: number) {
    const work = async () => {
      while (this.acknowledged.length < count) await this.write();
    };
    // Fewer than the client's 100 connections to one node.
    await Promise.all(Array.from({ length: 64 }, work));
  }

  /** Keeps writing while `action` runs, and returns how many milliseconds each write took. */
  async during(action: () => Promise<unknown>): Promise<number[]> {
    const latencies = [];
    let running = true;
    const writing = (async () => {
      while (running) {
        const began = performance.now();
        await this.write();
        latencies.push(performance.now() - began);
        await sleep(5);
      }
    })();
    await action().finally(() => (running = false));
    await writing;
    return latencies;
  }

  /** The acknowledged records that cannot be read back with their value. */
  async missing(): Promise<number[]> {
    const missing = [];
    for (let from = 0; from < this.acknowledged.length; from += 2000) {
      const numbers = this.acknowledged.slice(from, from + 2000);
      const reads = numbers.map((n) => ({ key: this.keyOf(n), readAllBins: true }));
      const results = await this.client.batchRead(reads, { totalTimeout: 60_000, maxRetries: 5 });
      missing.push(...numbers.filter((n, index) => results[index].record.bins?.n !== n));
    }
    return missing;
  }

  close() {
    this.client.close(false);
  }

  private async write() {
    const n = this.next++;
    try {
      await this.client.put(this.keyOf(n), { n });
      this.acknowledged.push(n);
    } catch {
      this.failed++;
      // The client can fail without any I/O, and a loop of such failures would starve it.
      await sleep(1);
    }
  }
}

/** A running cluster that holds this many records, and the client that wrote them. */
export async function filledCluster(t: TestContext, spec, records: number) {
  const cluster = await TestCluster.running(t, spec);
  const writer = await Writer.connect(cluster);
  t.onTestFinished(() => writer.close());
  await writer.writeUntil(records);
  return { cluster, writer };
}
