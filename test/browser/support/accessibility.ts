import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';

const PHONE = { width: 375, height: 740 };

async function violations(axe) {
  const { violations } = await axe.analyze();
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

/** Nothing serious in either theme, and no sideways scrolling on a phone. */
export async function expectAccessible(page) {
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  // The title is streamed apart from the page, and axe counts a missing one as serious.
  await expect(page).toHaveTitle(/\S/);
  // Describing every element that passed would take longer than the checks.
  const axe = () =>
    new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  await page.emulateMedia({ colorScheme: 'dark' });
  // The themes differ in their colours alone.
  expect(await violations(axe().withRules(['color-contrast', 'link-in-text-block']))).toEqual([]);
  await page.emulateMedia({ colorScheme: 'light' });
  expect(await violations(axe())).toEqual([]);

  const desktop = page.viewportSize();
  await page.setViewportSize(PHONE);
  await expect
    .poll(() => page.evaluate(() => document.documentElement.scrollWidth))
    .toBeLessThanOrEqual(PHONE.width);
  await page.setViewportSize(desktop);
}
