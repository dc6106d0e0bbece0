import { X } from "lucide-react";
import { useState } from "react";
import type { Target } from "../../core/warrant/schema.ts";
import { IconButton } from "../kit/Button.tsx";
import { Field, Input } from "../kit/Field.tsx";

interface TargetsProps {
  targets?: Target[];
  /** What having no target means. */
  none: string;
  nameOf(target: Target): string;
  onChange(targets: Target[] | undefined): void;
}

/** A target that the agent looks up has no form: it can be kept or removed. */
export function Targets({ targets = [], none, nameOf, onChange }: TargetsProps) {
  const [text, setText] = useState("");
  function add() {
    const added = text.trim();
    if (added && !targets.includes(added)) onChange([...targets, added]);
    setText("");
  }
  return (
    <Field label="Targets" className="col-span-full">
      <div className="flex flex-wrap gap-1.5">
        {targets.map((target, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a target has no identity but its place
          <span key={index} className="wrap-anywhere flex min-h-8 items-center rounded-md border bg-subtle pl-2">
            {nameOf(target)}
            <IconButton
              icon={X}
              size="sm"
              label={`Remove ${nameOf(target)}`}
              onClick={() => onChange(targets.length > 1 ? targets.toSpliced(index, 1) : undefined)}
            />
          </span>
        ))}
        <Input
          placeholder={targets.length ? "Add another" : `${none}. Add an address, site or name`}
          spellCheck={false}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onBlur={add}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
            // Enter would also submit a form around the editor.
            event.preventDefault();
            add();
          }}
          className="w-28 grow text-ellipsis"
        />
      </div>
    </Field>
  );
}
