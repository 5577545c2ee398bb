import { CopyButton } from './copy';

export function CodeBlock({ label, text }: { label: string; text: string }) {
  return (
    <div className="bg-sunken relative rounded-md border">
      <div className="absolute top-1.5 right-1.5">
        <CopyButton text={text} label={`Copy ${label}`} />
      </div>
      <pre
        role="region"
        aria-label={label}
        tabIndex={0}
        className="max-h-[32rem] overflow-auto p-3 pr-20 font-mono text-xs leading-5"
      >
        {text}
      </pre>
    </div>
  );
}
