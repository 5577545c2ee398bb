const indentOf = (line: string) => line.search(/[^\s-]/);

/** The less indented lines that lead to this one, such as `spec`, `storage`, `volumes`. */
export function enclosingLines(lines: string[], index: number): string[] {
  const found: string[] = [];
  let depth = indentOf(lines[index] ?? '');
  for (const line of lines.slice(0, index).reverse()) {
    const indent = indentOf(line);
    if (indent < 0 || indent >= depth) continue;
    depth = indent;
    found.unshift(line.slice(indent).replace(/(:| \{)$/, ''));
  }
  return found;
}
