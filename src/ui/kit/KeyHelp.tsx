import { Keyboard } from "lucide-react";
import { useState } from "react";
import { Kbd } from "./Badge.tsx";
import { IconButton } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { useShortcutGroups, useShortcuts } from "./keys.ts";

const KEY_NAMES: Record<string, string> = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

const keyName = (key: string): string => KEY_NAMES[key] ?? key.replace("Mod+", "Ctrl/⌘+");

function KeyList() {
  const groups = Object.entries(useShortcutGroups()).filter(([, shortcuts]) => shortcuts.length > 0);
  return groups.map(([title, shortcuts]) => (
    <section key={title} className="mb-3 break-inside-avoid">
      <h3 className="eyebrow mb-1">{title}</h3>
      <dl>
        {shortcuts.map(({ keys, does }) => (
          <div key={does} className="flex items-center justify-between gap-4 py-1">
            <dt>{does}</dt>
            <dd className="flex gap-1">
              {keys.map((key) => (
                <Kbd key={key}>{keyName(key)}</Kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  ));
}

/** A button, and the `?` key, that list the shortcuts in force. */
export function KeyHelp() {
  const [open, setOpen] = useState(false);
  useShortcuts("Everywhere", [{ keys: ["?"], does: "List the keys", run: () => setOpen(true) }]);
  return (
    <>
      <IconButton icon={Keyboard} label="Keyboard shortcuts" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Keyboard shortcuts" size="lg" onClose={() => setOpen(false)}>
          <div className="columns-2 gap-10">
            <KeyList />
          </div>
        </Dialog>
      )}
    </>
  );
}
