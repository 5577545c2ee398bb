import { KubeClient } from '@/clients/kubernetes';
import { HttpServer } from './http';
import { urlOf } from './listen';
import { createLog } from './log';
import { Metrics } from './metrics';
import { assertConsoleIsBuilt, startPages } from './pages';
import type { Settings } from './settings';

export interface Gantry {
  url: string;
  stop(): Promise<void>;
}

export async function startGantry(settings: Settings): Promise<Gantry> {
  const log = createLog(settings.logLevel);
  const kube = KubeClient.connect(settings);
  if (settings.role !== 'operator') assertConsoleIsBuilt();
  const http = new HttpServer(new Metrics(), log, () => undefined);
  const port = await http.listen(settings.host, settings.port);
  if (settings.role !== 'operator') http.mount(await startPages(settings.host, port));
  const url = urlOf(settings.host, port);
  log.info({ url, context: kube.connection.context }, 'Gantry is ready');
  return { url, stop: () => http.close() };
}
