'use client';

import { QueryCache, QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { createContext, use, useEffect, useState, type ReactNode } from 'react';
import { paths } from '@/components/paths';
import type { Health } from '@/model/rest/session';
import { CacheUpdater } from './cache-updater';
import { followEvents } from './event-stream';
import { queries } from './queries';
import { ApiError, isProblem, withQuery } from './request';

const RETRY_FAILED_MS = 5000;

export interface Connection {
  /** Absent until the stream first reports it. */
  health?: Health;
  /** When the stream broke, if it is broken. */
  lostAt?: string;
}

const ConnectionContext = createContext<Connection>({});

export function useConnection(): Connection {
  return use(ConnectionContext);
}

function mayPass(error: unknown): boolean {
  return error instanceof ApiError && (error.problem?.status ?? 500) >= 500;
}

function signInIfNeeded(error: unknown) {
  if (!isProblem(error, 'unauthenticated')) return;
  location.replace(withQuery(paths.signIn, { next: location.pathname + location.search }));
}

function createClient(): QueryClient {
  return new QueryClient({
    queryCache: new QueryCache({ onError: signInIfNeeded }),
    defaultOptions: {
      // A console on loopback works while the browser thinks that it is offline.
      mutations: { networkMode: 'always' },
      queries: {
        networkMode: 'always',
        // The event stream says when to read again.
        staleTime: Infinity,
        retry: (failures, error) => failures < 1 && mayPass(error),
        refetchInterval: ({ state }) => mayPass(state.error) && RETRY_FAILED_MS,
      },
    },
  });
}

export function ApiProvider({ children }: { children: ReactNode }) {
  const [client] = useState(createClient);
  const [connection, setConnection] = useState<Connection>({});

  useEffect(() => {
    const updater = new CacheUpdater(client);
    return followEvents({
      onEvent(event) {
        updater.take(event);
        if (event.type === 'health') setConnection({ health: event.health });
      },
      onLost() {
        setConnection((last) => ({ lostAt: new Date().toISOString(), ...last }));
        // A stream does not say why it failed. If the token has expired, this read does.
        void client.invalidateQueries({ queryKey: queries.session.queryKey });
      },
    });
  }, [client]);

  return (
    <QueryClientProvider client={client}>
      <ConnectionContext value={connection}>{children}</ConnectionContext>
    </QueryClientProvider>
  );
}
