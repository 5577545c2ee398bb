import { chromium, type Page } from '@playwright/test';
import { chromiumPath } from '@/scripts/chromium.js';

/** Runs `work` on an empty tab of a new Chromium, at the size of a small laptop's. */
export async function withPage<T>(work: (page: Page) => Promise<T>) {
  const browser = await chromium.launch({
    executablePath: chromiumPath(),
    args: ['--disable-gpu'],
    // Or Playwright would close the browser on that signal, and let the benchmark go on.
    handleSIGTERM: false,
  });
  try {
    const viewport = { width: 1366, height: 660 };
    const page = await browser.newPage({ viewport, reducedMotion: 'reduce' });
    page.setDefaultTimeout(120_000);
    return await work(page);
  } finally {
    await browser.close();
  }
}

export async function openList(page: Page, url: string) {
  await page.goto(url);
  await page.getByRole('status', { name: 'Connection' }).getByText('Live').waitFor();
  await page.locator('tbody tr').first().waitFor();
}
