import { cookies } from 'next/headers';
import { THEME_COOKIE, themes, type Theme } from './theme';

export async function storedTheme(): Promise<Theme> {
  const stored = (await cookies()).get(THEME_COOKIE)?.value;
  return themes.find((theme) => theme === stored) ?? 'system';
}
