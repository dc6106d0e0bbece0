import { useEffect, useEffectEvent } from "react";
import { create } from "zustand";

export interface Shortcut {
  /** `KeyboardEvent.key` values, any of which triggers it. `Mod+` stands for Ctrl or Command: `Mod+z`, `Mod+Shift+z`. */
  keys: string[];
  /** What it does, as the list under `?` shows it. */
  does: string;
  /** Absent for a key that a control handles itself while it has the focus. */
  run?(): void;
}

/** The shortcuts in force, by the title of their group. */
export const useShortcutGroups = create<Record<string, Omit<Shortcut, "run">[]>>(() => ({}));

const TAKES_ALL_KEYS =
  "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable], [role=dialog], [role=menu], [role=application]";
const TAKES_ARROWS = "[role=tab], [role=separator], [role=slider], [role=radio], [type=radio]";
const SCROLLS = "[role=tabpanel], section[tabindex='0']";
const TAKES_SPACE = "button, a, summary, input";

/** The focused control has its own use for the key. */
function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest(TAKES_ALL_KEYS)) return true;
  if (key === " " || key === "Enter") return target.matches(TAKES_SPACE);
  if ((key === "ArrowUp" || key === "ArrowDown") && target.matches(SCROLLS)) return true;
  return /^(Arrow|Home|End)/.test(key) && target.matches(TAKES_ARROWS);
}

function nameOf({ key, ctrlKey, metaKey, shiftKey }: KeyboardEvent): string {
  if (!ctrlKey && !metaKey) return key;
  return `Mod+${shiftKey ? "Shift+" : ""}${key.length === 1 ? key.toLowerCase() : key}`;
}

/** Binds keys for as long as the component is mounted and `enabled`, and lists them under `?`. */
export function useShortcuts(group: string, shortcuts: Shortcut[], enabled = true): void {
  const handle = useEffectEvent((event: KeyboardEvent) => {
    if (event.defaultPrevented || event.altKey || belongsToControl(event)) return;
    const shortcut = shortcuts.find(({ keys }) => keys.includes(nameOf(event)));
    if (!shortcut?.run) return;
    event.preventDefault();
    shortcut.run();
  });
  const list = useEffectEvent(() => useShortcutGroups.setState({ [group]: shortcuts }));

  useEffect(() => {
    if (!enabled) return;
    list();
    window.addEventListener("keydown", handle);
    return () => {
      window.removeEventListener("keydown", handle);
      useShortcutGroups.setState({ [group]: [] });
    };
  }, [group, enabled]);
}
