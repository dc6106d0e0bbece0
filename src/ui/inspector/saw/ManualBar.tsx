import { ArrowDown, ArrowUp, Flag } from "lucide-react";
import { type Ref, type SubmitEvent, useId, useImperativeHandle, useRef, useState } from "react";
import type { ScreenEvidence } from "../../../core/describe/gui/evidence.ts";
import type { Action } from "../../../core/log/actions.ts";
import { centreOf } from "../../../core/log/geometry.ts";
import { Button, IconButton } from "../../kit/Button.tsx";
import { Input, Select } from "../../kit/Field.tsx";
import type { LiveControls } from "../source.ts";
import type { ManualTurn } from "./use-manual-turn.ts";

const SCROLLED_SHARE = 0.7;

interface Verb {
  name: string;
  hint: string;
  suggestions?(screen: ScreenEvidence): string[];
  take(live: LiveControls, text: string): Promise<unknown>;
}

const TYPE: Verb = {
  name: "Type",
  hint: "Text to type, then Enter",
  take: (live, text) => live.act({ type: "type", text }),
};
const VERBS: Verb[] = [
  TYPE,
  {
    name: "Press",
    hint: "Enter, Tab, Control+s…",
    suggestions: () => ["Enter", "Tab", "Escape", "Backspace"],
    take: (live, keys) => live.act({ type: "key", keys }),
  },
  {
    name: "Click",
    hint: "The label of a control",
    suggestions: ({ lines }) => lines.filter((line) => line.box).map((line) => line.text),
    take: (live, label) => live.click(label),
  },
  { name: "Go to", hint: "https://…", take: (live, url) => live.act({ type: "navigate", url }) },
];

export interface ManualBarHandle {
  /** Sends the keys that follow to the bar, as text to type. */
  startTyping(): void;
}

interface ManualBarProps {
  screen: ScreenEvidence;
  /** Absent while it is not the person's turn. */
  turn?: ManualTurn;
  ref: Ref<ManualBarHandle>;
}

export function ManualBar({ screen, turn, ref }: ManualBarProps) {
  const [verb, setVerb] = useState(TYPE);
  const [text, setText] = useState("");
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  useImperativeHandle(ref, () => ({
    startTyping() {
      setVerb(TYPE);
      input.current?.focus();
    },
  }));
  const onAct = turn && ((action: Action) => turn((live) => live.act(action)));

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    // What was refused stays, to be corrected, and so does what was typed meanwhile.
    if (await turn?.((live) => verb.take(live, text)))
      setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
  }

  const scroll = (direction: 1 | -1) => () => {
    const dy = Math.round(direction * screen.height * SCROLLED_SHARE);
    onAct?.({ type: "scroll", ...centreOf([0, 0, screen.width, screen.height]), dx: 0, dy });
  };

  return (
    <form aria-label="Act by hand" onSubmit={submit} className="flex shrink-0 gap-1.5 border-t p-2">
      <Select
        aria-label="Kind of action"
        value={verb.name}
        onChange={({ target }) => setVerb(VERBS[target.selectedIndex] ?? TYPE)}
      >
        {VERBS.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </Select>
      <Input
        ref={input}
        aria-label={verb.hint}
        placeholder={verb.hint}
        list={listId}
        value={text}
        onChange={({ target }) => setText(target.value)}
        className="flex-1"
      />
      <datalist id={listId}>
        {[...new Set(verb.suggestions?.(screen))].map((suggestion) => (
          <option key={suggestion} value={suggestion} />
        ))}
      </datalist>
      <Button type="submit" variant="primary" disabled={!onAct || text === ""}>
        Propose
      </Button>
      <IconButton icon={ArrowUp} label="Scroll up" disabled={!onAct} onClick={scroll(-1)} />
      <IconButton icon={ArrowDown} label="Scroll down" disabled={!onAct} onClick={scroll(1)} />
      <Button icon={Flag} disabled={!onAct} onClick={() => onAct?.({ type: "done" })}>
        Done
      </Button>
    </form>
  );
}
