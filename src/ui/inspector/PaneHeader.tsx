import type { ReactNode } from "react";

interface PaneHeaderProps {
  /** The pane's place in the story: asked, saw, proposed, decided. */
  number?: number;
  title: string;
  children?: ReactNode;
}

export function PaneHeader({ number, title, children }: PaneHeaderProps) {
  return (
    <div className="flex h-9 shrink-0 items-center gap-2 px-3">
      {number && (
        <span
          aria-hidden
          className="grid size-4 shrink-0 place-items-center rounded-full bg-ink font-semibold text-[0.625rem] text-surface leading-none"
        >
          {number}
        </span>
      )}
      <h2 className="eyebrow shrink-0 text-ink">{title}</h2>
      {children}
    </div>
  );
}
