import { type ReactNode, useRef } from "react";
import { useKeptScroll } from "./use-kept-scroll.ts";

interface PageProps {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** Set once a long list has loaded, to show it where it was last left. */
  keepsScroll?: boolean;
  children: ReactNode;
}

/** A scrolling screen with a heading. */
export function Page({ title, description, actions, keepsScroll, children }: PageProps) {
  const scroller = useRef<HTMLDivElement>(null);
  useKeptScroll(scroller, keepsScroll ? title : undefined);
  return (
    <div ref={scroller} className="relative h-full overflow-y-auto">
      <title>{`${title} · Sluice`}</title>
      <div className="mx-auto flex max-w-[90rem] flex-col gap-5 px-6 py-5">
        <div className="flex flex-wrap items-end justify-between gap-3">
          <div className="min-w-0">
            <h1 className="font-semibold text-xl tracking-tight">{title}</h1>
            {description && <p className="mt-0.5 text-muted">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
        </div>
        {children}
      </div>
    </div>
  );
}
