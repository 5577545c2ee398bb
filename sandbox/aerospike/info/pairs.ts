export type Pairs = [key: string, value: string | number | boolean][];

/** A command's arguments, such as `size=3;ignore-migrations=false`, in their order. */
export type Arguments = Map<string, string>;

export function joinPairs(pairs: Pairs, separator = ';'): string {
  return pairs.map(([key, value]) => `${key}=${value}`).join(separator);
}

export function parseArguments(text: string): Arguments {
  const pairs = text.split(';').flatMap((part) => {
    const at = part.indexOf('=');
    return at > 0 ? [[part.slice(0, at), part.slice(at + 1)] as const] : [];
  });
  return new Map(pairs);
}
