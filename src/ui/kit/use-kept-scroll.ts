import { type RefObject, useLayoutEffect } from "react";

const positions = new Map<string, number>();

/** Coming back to a list finds it where it was left. `name` is absent until the list has loaded, and can scroll. */
export function useKeptScroll(scroller: RefObject<HTMLElement | null>, name: string | undefined): void {
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || name === undefined) return;
    element.scrollTop = positions.get(name) ?? 0;
    const keep = () => positions.set(name, element.scrollTop);
    element.addEventListener("scroll", keep);
    return () => element.removeEventListener("scroll", keep);
  }, [scroller, name]);
}
