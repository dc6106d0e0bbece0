import clsx from "clsx";
import type { ComponentProps } from "react";

/** A named box that scrolls, by keyboard too. */
export function ScrollArea({ label, className, ...rest }: ComponentProps<"section"> & { label: string }) {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a box without controls can be scrolled by keyboard only if it takes focus
      tabIndex={0}
      {...rest}
      className={clsx("relative min-h-0 overflow-auto -outline-offset-2", className)}
    />
  );
}
