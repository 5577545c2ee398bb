export function downloadYaml(name: string, text: string): void {
  const link = document.createElement('a');
  link.href = `data:application/yaml;charset=utf-8,${encodeURIComponent(text)}`;
  link.download = `${name}.yaml`;
  link.click();
}
