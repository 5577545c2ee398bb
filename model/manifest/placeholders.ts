/** As shells, sed scripts, Helm, Jinja, ERB and FreeMarker write them. */
const PLACEHOLDER =
  /\$\{[^}\n]{0,60}\}?|\$\([^)\n]{0,60}\)?|\{[{%][^}\n]{0,60}\}{0,2}|<[%#][^>\n]{0,60}>?|%%\w{1,60}%%|(?<=^|\s)\$[A-Z][A-Z_\d]{1,60}\b/;

/** What to say of a file, if this part of it still has a placeholder. */
export function templateProblem(text: string): string | undefined {
  const [placeholder] = PLACEHOLDER.exec(text) ?? [];
  return (
    placeholder &&
    `This file is an unrendered template: ${placeholder.trim()} is not filled in. Render it, and use the result.`
  );
}
