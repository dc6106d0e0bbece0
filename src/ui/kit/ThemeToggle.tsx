import { SunMoon } from "lucide-react";
import { useLayoutEffect, useState } from "react";
import { IconButton } from "./Button.tsx";

const STORAGE_KEY = "sluice.theme";

/** Follows the system until it is pressed, and returns to following it when pressed again. */
export function ThemeToggle() {
  const [chosen, setChosen] = useState(() => localStorage.getItem(STORAGE_KEY) ?? "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen;
  }, [chosen]);

  function toggle() {
    const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
    const next = chosen === opposite ? "system" : opposite;
    localStorage.setItem(STORAGE_KEY, next);
    setChosen(next);
  }

  return <IconButton icon={SunMoon} label="Switch between light and dark" onClick={toggle} />;
}
