import { setTimeout as sleep } from 'node:timers/promises';
import { openList, withPage } from '../browser';
import { follow, openStream } from '../event-stream';
import { poll } from '../fleet';
import { percentile, report } from '../report';

/** Notes when each mark is first in the page, at the frame that will paint it. */
function watchMarks() {
  window.marks = {};
  new MutationObserver(() => {
    const marks = document.querySelector('tbody').textContent.match(/mark-\w+\./g) ?? [];
    requestAnimationFrame(() => marks.forEach((mark) => (window.marks[mark] ??= Date.now())));
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}

/** The clock starts before the status is sent to Kubernetes. */
export async function stream({ options, fleet, gantry }) {
  await fleet.growTo(options.large);
  const opening = Array.from({ length: options.viewers }, () => openStream(gantry.url));
  const streams = await Promise.all(opening);
  const viewers = streams.map(follow);
  const [toViewers, toPage] = [[], []];
  await withPage(async (tab) => {
    await openList(tab, gantry.url);
    await tab.evaluate(watchMarks);
    await sleep(2000);
    for (let change = 0; change < options.changes; change++) {
      const [mark, sentAt] = [`mark-${change}.`, Date.now()];
      await fleet.showReason(fleet.names[change % fleet.names.length], mark);
      await sleep(300);
      // The operator may put a status right before it has gone out. Then nobody gets the mark.
      const shownAt = await tab
        .waitForFunction((key) => window.marks[key], mark, { timeout: 10_000 })
        .catch(() => undefined);
      if (!shownAt && !viewers[0].marks.has(mark)) continue;
      await poll(mark, () => viewers.every(({ marks }) => marks.has(mark)));
      toViewers.push(...viewers.map(({ marks }) => marks.get(mark) - sentAt));
      toPage.push(shownAt ? (await shownAt.jsonValue()) - sentAt : Infinity);
    }
  }).finally(() => streams.forEach((each) => each.destroy()));
  const overtaken = options.changes - toPage.length;
  report('Changes that never showed', overtaken, 'changes', Math.ceil(options.changes / 10));
  const changes = `p95 of ${toPage.length} changes`;
  report(`To each of ${viewers.length} clients, ${changes}`, percentile(toViewers, 95), 'ms', 250);
  report(`To the list in Chromium beside them, ${changes}`, percentile(toPage, 95), 'ms', 250);
}
