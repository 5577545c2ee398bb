import { parametersOf } from './parameters';

export const LOG_LEVELS = ['critical', 'warning', 'info', 'debug', 'detail'];

export const LOG_CONTEXTS =
  `misc alloc arenax hardware msg os secrets socket tls vault vmapx xmem aggr
  appeal as audit batch batch-sub bin config clustering deprecation drv-mem drv_pmem drv_ssd exchange
  exp fabric flat geo hb health hlc index info info-command key-busy migrate mrt-audit mrt-monitor
  namespace nsup particle partition proto proxy proxy-divert query record roster rw rw-client security
  service service-list sindex skew smd storage truncate tsvc udf xdr xdr-client masking`.split(
    /\s+/,
  );

/** The keys of one context. Those that were never set read as their defaults. */
export class Section {
  private readonly values = new Map<string, string[]>();

  constructor(readonly context: string) {}

  get parameters() {
    return parametersOf(this.context);
  }

  set(key: string, value: string): void {
    const kept = this.parameters.get(key)?.type === 'repeated' ? this.list(key) : [];
    this.values.set(key, [...kept, value]);
  }

  list(key: string): string[] {
    return this.values.get(key) ?? [];
  }

  text(key: string): string | undefined {
    return this.list(key)[0] ?? this.parameters.get(key)?.default;
  }

  number(key: string): number {
    return Number(this.text(key) ?? 0);
  }
}

export class LogSink {
  private fallback = 'critical';
  private readonly levels = new Map<string, string>();

  /** `stderr`, `syslog` or a file's path. */
  constructor(readonly name: string) {}

  levelOf(context: string): string {
    return this.levels.get(context) ?? this.fallback;
  }

  setLevel(context: string, level: string): boolean {
    const isKnown = context === 'any' || LOG_CONTEXTS.includes(context);
    if (!isKnown || !LOG_LEVELS.includes(level.toLowerCase())) return false;
    if (context === 'any') {
      this.levels.clear();
      this.fallback = level.toLowerCase();
    } else {
      this.levels.set(context, level.toLowerCase());
    }
    return true;
  }
}

export class NamespaceSettings {
  readonly own = new Section('namespace');
  readonly geo = new Section('namespace.geo2dsphere-within');
  readonly sets = new Map<string, Section>();
  engine?: 'memory' | 'device';
  storage = new Section('');

  constructor(readonly name: string) {}

  get paths(): string[] {
    return [...this.storage.list('file'), ...this.storage.list('device')];
  }

  /** Whether records could be given a time to live that nothing would ever enforce. */
  cannotExpire(): boolean {
    return !this.own.number('nsup-period') && this.own.text('allow-ttl-without-nsup') !== 'true';
  }

  setNamed(name: string): Section {
    const section = this.sets.get(name) ?? new Section('namespace.set');
    this.sets.set(name, section);
    return section;
  }
}

export class Settings {
  readonly service = new Section('service');
  readonly lua = new Section('mod-lua');
  readonly network = new Map(
    ['service', 'admin', 'heartbeat', 'fabric'].map((name) => [
      name,
      new Section(`network.${name}`),
    ]),
  );
  readonly namespaces: NamespaceSettings[] = [];
  readonly sinks: LogSink[] = [];
  readonly warnings: string[] = [];
  security = false;

  net(name: 'service' | 'heartbeat' | 'fabric'): Section {
    return this.network.get(name) ?? new Section('');
  }

  namespace(name: string | undefined): NamespaceSettings | undefined {
    return this.namespaces.find((namespace) => namespace.name === name);
  }
}
