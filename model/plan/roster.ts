import type { ServerConfig } from '../config/types';
import { names } from '../names';
import type { ResolvedCluster, ResolvedRack } from '../resolve/types';
import type { Setup } from './footprint';
import type { ObservedPod } from './observed';
import { desiredFactors, withFactors } from './replication';

export interface Place {
  name: string;
  rack: number;
  ordinal: number;
  /** Absent for a missing pod in a rack that has left the spec and lost its StatefulSet. */
  setup?: Setup;
}

/** The pods that the cluster would have, as the planner walks through its steps. */
export class Roster {
  places: readonly Place[];

  constructor(
    private readonly target: ResolvedCluster,
    pods: ObservedPod[],
  ) {
    this.places = pods.map(({ name, rack, ordinal, contents, template }) => {
      return { name, rack, ordinal, setup: contents ?? this.rack(rack) ?? template };
    });
  }

  get size(): number {
    return this.places.length;
  }

  get configs(): ServerConfig[] {
    return this.configsWithout([]);
  }

  configsWithout(absent: string[]): ServerConfig[] {
    return this.places.flatMap(({ name, setup }) =>
      setup && !absent.includes(name) ? [setup.config] : [],
    );
  }

  find(name: string): Place | undefined {
    return this.places.find((place) => place.name === name);
  }

  rack(id: number): ResolvedRack | undefined {
    return this.target.racks.find((rack) => rack.id === id);
  }

  countIn(rack: number): number {
    return this.places.filter((place) => place.rack === rack).length;
  }

  /** For each rack with too many pods, the extra ones in the order that they can leave. */
  surplus(): Place[][] {
    const extra = this.places.filter(
      ({ rack, ordinal }) => ordinal >= (this.rack(rack)?.size ?? 0),
    );
    return [...new Set(extra.map((place) => place.rack))]
      .map((rack) => extra.filter((place) => place.rack === rack).reverse())
      .reverse()
      .sort((a, b) => b.length - a.length);
  }

  /** Adds a pod to the emptiest rack that is short of one, and returns its name. */
  addNext(): string | undefined {
    const [rack] = this.target.racks
      .filter(({ id, size }) => this.countIn(id) < size)
      .sort((a, b) => this.countIn(a.id) - this.countIn(b.id));
    if (!rack) return undefined;
    const ordinal = this.countIn(rack.id);
    const name = names.pod(this.target.name, rack.id, ordinal);
    this.places = [...this.places, { name, rack: rack.id, ordinal, setup: rack }].sort(
      (a, b) => a.rack - b.rack || a.ordinal - b.ordinal,
    );
    return name;
  }

  remove(pods: string[]): void {
    this.places = this.places.filter((place) => !pods.includes(place.name));
  }

  /** These pods now run their rack's config. */
  renew(pods: string[]): void {
    for (const place of this.places) {
      if (pods.includes(place.name)) place.setup = this.rack(place.rack) ?? place.setup;
    }
  }

  setFactorsOf(cluster: ResolvedCluster): void {
    const factors = desiredFactors(cluster);
    for (const place of this.places) {
      place.setup &&= {
        mounts: place.setup.mounts,
        config: withFactors(place.setup.config, factors),
      };
    }
  }
}
