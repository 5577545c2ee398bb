import { createServer, type Socket } from 'node:net';
import { listen } from '../ports';

export interface Door {
  host: string;
  port: number;
}

/** Listens at every door or at none. Returns the way to close them. */
export async function openDoors(doors: Door[], accept: (socket: Socket) => void) {
  const opened = doors.map((door) => ({
    ...door,
    server: createServer({ noDelay: true }, accept),
  }));
  const close = () => opened.forEach(({ server }) => server.close());
  try {
    for (const { server, port, host } of opened) await listen(server, port, host);
  } catch (error) {
    close();
    throw error;
  }
  return close;
}
