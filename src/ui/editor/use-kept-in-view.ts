import { useEffect, useRef } from "react";

/** A ref whose element is scrolled into view each time `place` changes to something defined. */
export function useKeptInView<T extends HTMLElement>(place: string | number | undefined) {
  const ref = useRef<T>(null);
  useEffect(() => {
    if (place !== undefined) ref.current?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [place]);
  return ref;
}
