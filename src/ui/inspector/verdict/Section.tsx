import type { ReactNode } from "react";

export function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="flex flex-col gap-2 border-b p-3 last:border-b-0">
      <h3 className="eyebrow">{title}</h3>
      {children}
    </section>
  );
}

/** Names and values in two columns. A row without a value is left out. */
export function Facts({ rows }: { rows: Record<string, ReactNode> }) {
  const shown = Object.entries(rows).filter(([, value]) => value !== undefined && value !== "");
  if (shown.length === 0) return null;
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-0.5 text-xs">
      {shown.map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="text-muted">{name}</dt>
          <dd className="wrap-anywhere min-w-0">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Verbatim({ children }: { children: string }) {
  return <pre className="wrap-anywhere whitespace-pre-wrap rounded-md bg-canvas p-2 font-mono text-xs">{children}</pre>;
}

export function Collapsible({ summary, open, children }: { summary: string; open?: boolean; children: ReactNode }) {
  return (
    <details open={open}>
      <summary className="font-medium text-muted text-xs hover:text-ink">{summary}</summary>
      <div className="mt-1.5 flex flex-col gap-2">{children}</div>
    </details>
  );
}
