'use client';

import { useLayoutEffect, useRef } from 'react';
import { withQuery } from '@/components/api/request';
import { useDenial } from '@/components/api/rights';
import { useCluster } from '@/components/cluster/cluster-context';
import { Checkbox } from '@/components/ui/checkbox';
import { Select } from '@/components/ui/field';
import { Section } from '@/components/ui/section';
import { Forbidden } from '@/components/ui/states';
import { useUrlState } from '@/components/url-state';
import { containers } from '@/model/names';
import { apiPaths } from '@/model/rest/paths';
import type { PodView } from '@/model/rest/pods';
import { useLog } from './log-stream';

const TAIL_LINES = 500;

function LogText({ url, follow }: { url: string; follow: boolean }) {
  const { text, error } = useLog(url, follow);
  const box = useRef<HTMLPreElement>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (atEnd.current) box.current?.scrollTo({ top: box.current.scrollHeight });
  }, [text]);
  const notice = error?.message ?? (text === undefined ? 'Loading the log…' : 'The log is empty.');
  return (
    <pre
      ref={box}
      role="log"
      aria-label="Log"
      aria-live="off"
      tabIndex={0}
      className="bg-sunken h-80 overflow-auto rounded-md border p-3 font-mono text-xs leading-5"
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        atEnd.current = scrollHeight - scrollTop - clientHeight < 20;
      }}
    >
      {text || <span className="text-muted font-sans text-sm whitespace-normal">{notice}</span>}
    </pre>
  );
}

export function PodLogs({ pod }: { pod: PodView }) {
  const { id } = useCluster();
  const denial = useDenial('readLogs', id);
  const [url, setUrl] = useUrlState();
  const container = url.get('container') ?? containers.server;
  const previous = url.get('previous') === 'true';
  const follow = !previous && url.get('follow') !== 'false';
  const names = new Set([container, ...pod.containers.map(({ name }) => name)]);
  const query = { container, previous, follow, tailLines: TAIL_LINES };

  if (denial) return <Forbidden title="You may not read logs">{denial}</Forbidden>;
  const controls = (
    <>
      <Checkbox
        label="Follow"
        checked={follow}
        onChange={(on) => setUrl({ follow: on ? '' : 'false', previous: '' })}
      />
      <Checkbox
        label="Previous container"
        checked={previous}
        onChange={(on) => setUrl({ previous: on ? 'true' : '' })}
      />
      <Select
        aria-label="Container"
        value={container}
        onChange={({ target }) => setUrl({ container: target.value })}
      >
        {[...names].sort().map((name) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
    </>
  );
  return (
    <Section
      title="Logs"
      actions={<div className="flex flex-wrap items-center gap-x-4 gap-y-2">{controls}</div>}
    >
      <LogText url={withQuery(apiPaths.logs(id, pod.name), query)} follow={follow} />
    </Section>
  );
}
