import { useEffect, useState } from "react";
import { flushSync } from "react-dom";

/** Long enough for the first screen to be painted, and short enough for the pictures to load before anyone prints. */
const AFTER_OPENING_MS = 1000;

/** Whether to build what only printing shows. A long run's summary would otherwise delay the page's opening. */
export function usePrintable(): boolean {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const now = () => flushSync(() => setDue(true));
    const timer = setTimeout(setDue, AFTER_OPENING_MS, true);
    const printing = matchMedia("print");
    window.addEventListener("beforeprint", now);
    printing.addEventListener("change", now);
    return () => {
      clearTimeout(timer);
      window.removeEventListener("beforeprint", now);
      printing.removeEventListener("change", now);
    };
  }, []);
  return isDue;
}
