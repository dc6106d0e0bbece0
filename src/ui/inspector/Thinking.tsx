import { useEffect, useState } from "react";
import type { LiveControls } from "./source.ts";

/** "qwen3-vl is thinking… 12 s". A screen reader is spared the ticking. */
export function Thinking({ model, since }: NonNullable<LiveControls["thinking"]>) {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  return (
    <>
      {model} is thinking…{" "}
      <span aria-hidden className="font-normal text-muted tabular-nums">
        {Math.max(0, Math.round((now - since) / 1000))} s
      </span>
    </>
  );
}
