import { Plus } from "lucide-react";
import type { Action } from "../../core/log/actions.ts";
import { Button } from "../kit/Button.tsx";
import { Menu } from "./Menu.tsx";
import { addStep } from "./session/record-step.ts";
import { useDraft, useSession } from "./session/session.ts";

const POINT = { x: 100, y: 100 };

const STARTING_ACTIONS: Record<string, Action> = {
  "Type text": { type: "type", text: "" },
  "Press keys": { type: "key", keys: "Enter" },
  "Go to an address": { type: "navigate", url: "https://example.test/" },
  Scroll: { type: "scroll", ...POINT, dx: 0, dy: 400 },
  Hover: { type: "move", ...POINT },
  Drag: { type: "drag", ...POINT, toX: 200, toY: 100 },
  Wait: { type: "wait", ms: 1000 },
  Finish: { type: "done" },
};

/** The steps that cannot be acted out on a screenshot, and every step of a live scenario. */
export function AddStepMenu() {
  const session = useSession();
  const { live } = useDraft();
  const click: Action = live ? { type: "click", selector: "text=Send" } : { type: "click", ...POINT };
  const items = Object.entries({ Click: click, ...STARTING_ACTIONS }).map(([name, action]) => ({
    name,
    run: () => addStep(session, action),
  }));
  return (
    <Menu items={items}>
      <Button size="sm" icon={Plus}>
        Add a step
      </Button>
    </Menu>
  );
}
