import { test as base, expect } from '@playwright/test';
import { startConsole } from '@/test/support/test-sandbox';
import { openWorkspace } from '@/test/support/workspace';
import { clusterPageOf } from './support/cluster-page';
import { clustersIn } from './support/clusters';
import { editorOf } from './support/editor-page';

export { expect };
export { expectAccessible } from './support/accessibility';

/** Chromium logs each refused request, though the page expects some and explains them. */
const REFUSED_REQUEST = /^Failed to load resource: (net::ERR_|.* status of (4\d\d|503))/;

export const test = base.extend({
  baseURL: process.env.GANTRY_TEST_URL,

  /** Any test fails on an uncaught error, a console error or a breach of the CSP. */
  page: async ({ page }, use) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.stack));
    page.on('console', (message) => {
      if (message.type() !== 'error' || REFUSED_REQUEST.test(message.text())) return;
      errors.push(`${message.text()} (${message.location().url})`);
    });
    await use(page);
    expect(errors).toEqual([]);
  },

  /** The test's own Kubernetes namespace, with the sandbox's faults. */
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  space: async ({}, use) => {
    const space = await openWorkspace(process.env.GANTRY_TEST_SANDBOX);
    await use(space);
    await space.close();
  },
  kube: ({ space }, use) => use(space.kube),
  namespace: ({ space }, use) => use(space.namespace),
  clusters: ({ kube, namespace }, use) => use(clustersIn(kube, namespace)),
  view: ({ page, namespace }, use) => use(clusterPageOf(page, namespace)),
  editor: ({ page, namespace }, use) => use(editorOf(page, namespace)),

  /** Starts another console on the same sandbox, with these flags. */
  startConsole: async ({ space: { kubeconfig } }, use, testInfo) => {
    let gantry;
    await use(
      async (...flags) => (gantry = await startConsole(kubeconfig, flags, testInfo.outputPath())),
    );
    await gantry?.close();
  },
});
