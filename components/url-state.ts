import { useSearchParams } from 'next/navigation';

type Changes = Record<string, string | undefined>;

function update(changes: Changes): void {
  const url = new URL(location.href);
  for (const [key, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
  }
  // Next follows the History API, and asks the server for nothing.
  history.replaceState(null, '', url);
}

/** View settings that live in the address, so that a link shows a colleague the same thing. */
export function useUrlState(): [Pick<URLSearchParams, 'get'>, (changes: Changes) => void] {
  return [useSearchParams(), update];
}
