import { Separator } from "react-resizable-panels";

/** The line between two panels of a `Group`, which a pointer or the arrow keys can move. */
export function SplitHandle({ label }: { label: string }) {
  return (
    <Separator
      aria-label={label}
      className="z-10 bg-line outline-offset-0 hover:bg-strong aria-[orientation=horizontal]:h-px aria-[orientation=vertical]:w-px"
    />
  );
}
