import { Tabs } from "radix-ui";
import type { KeyboardEvent } from "react";
import { useShortcuts } from "../kit/keys.ts";
import { Header } from "./Header.tsx";
import { ModeContent } from "./ModeContent.tsx";
import { SaveNotice } from "./SaveNotice.tsx";
import { ScreenRail } from "./ScreenRail.tsx";
import { StepStrip } from "./StepStrip.tsx";
import { useEditor, useScreen, useSession } from "./session/session.ts";
import { MODES, type Mode } from "./session/store.ts";

const LIVE_MODES: Mode[] = ["steps", "warrant", "policy", "details"];
const TYPES_TEXT = "textarea, input:not([type=checkbox], [type=radio])";

export function Editor() {
  const { show, undo, redo, saver } = useSession();
  const screen = useScreen();
  const mode = useEditor((state) => state.mode);
  const modes = screen ? MODES : LIVE_MODES;
  const showMode = (name: string) => show({ mode: modes.find((other) => other === name) ?? mode, box: undefined });

  useShortcuts("Editor", [
    { keys: ["Mod+z"], does: "Undo", run: undo },
    { keys: ["Mod+Shift+z", "Mod+y"], does: "Redo", run: redo },
    { keys: ["Mod+s"], does: "Save now (edits also save themselves)", run: saver.flush },
    ...modes.map((name) => ({ keys: [name.charAt(0)], does: `Show ${name}`, run: () => showMode(name) })),
  ]);

  /** Shortcuts leave focused controls alone, yet only a text field has an undo of its own. */
  function onKeyDown(event: KeyboardEvent) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = event.key.toLowerCase();
    const inText = event.target instanceof Element && event.target.matches(TYPES_TEXT);
    if (key === "s") void saver.flush();
    else if (inText || (key !== "z" && key !== "y")) return;
    else if (key === "y" || event.shiftKey) redo();
    else undo();
    event.preventDefault();
  }

  return (
    <div className="flex h-full min-w-176 flex-col" onKeyDownCapture={onKeyDown}>
      <Header />
      <SaveNotice />
      <div className="flex min-h-0 flex-1">
        {screen && <ScreenRail shown={screen} />}
        <Tabs.Root value={mode} onValueChange={showMode} className="flex min-w-0 flex-1 flex-col">
          <Tabs.List aria-label="Mode" className="flex h-9 shrink-0 gap-1 border-b bg-surface px-2">
            {modes.map((name) => (
              <Tabs.Trigger
                key={name}
                value={name}
                className="border-transparent border-y-2 px-2 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-b-ink aria-selected:text-ink"
              >
                {name.charAt(0).toUpperCase() + name.slice(1)}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <Tabs.Content value={mode} tabIndex={-1} className="flex min-h-0 flex-1 outline-none">
            <ModeContent mode={mode} />
          </Tabs.Content>
        </Tabs.Root>
      </div>
      <StepStrip />
    </div>
  );
}
