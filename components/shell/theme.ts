/** A cookie, so that the server sends the right theme and no script runs before the first paint. */
export const THEME_COOKIE = 'gantry-theme';

export const themes = ['system', 'light', 'dark'] as const;
export type Theme = (typeof themes)[number];
