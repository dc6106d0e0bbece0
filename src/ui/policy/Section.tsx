import { Plus, TriangleAlert } from "lucide-react";
import { type ComponentProps, type ReactNode, useState } from "react";
import { lintPolicy } from "../../core/policy/lint.ts";
import type { Policy } from "../../core/policy/policy.ts";
import { Button } from "../kit/Button.tsx";
import { Input } from "../kit/Field.tsx";

export interface SectionProps {
  policy: Policy;
  /** Called only with a valid policy. */
  onChange(policy: Policy): void;
}

export function Section({ title, about, children }: { title: string; about: string; children: ReactNode }) {
  return (
    <fieldset className="flex min-w-0 flex-col gap-2">
      <legend className="font-semibold">{title}</legend>
      <p className="text-muted text-xs">{about}</p>
      {children}
    </fieldset>
  );
}

/** Says why the rule at `path`, or a part of it, can never match. */
export function Warnings({ policy, path }: { policy: Policy; path: (string | number)[] }) {
  const warnings = lintPolicy(policy).filter((warning) => path.every((key, index) => warning.path[index] === key));
  return warnings.map(({ message }) => (
    <p key={message} role="status" className="col-span-full flex gap-1.5 text-warn text-xs">
      <TriangleAlert aria-hidden className="mt-px size-3.5 shrink-0" />
      {message}
    </p>
  ));
}

interface AddRowProps {
  label: string;
  placeholder: string;
  action: string;
  onAdd(text: string): void;
}

/** Asks for the one value without which a new rule would not be valid. */
export function AddRow({ label, placeholder, action, onAdd }: AddRowProps) {
  const [text, setText] = useState("");
  const add: ComponentProps<"form">["onSubmit"] = (event) => {
    event.preventDefault();
    onAdd(text.trim());
    setText("");
  };
  return (
    <form onSubmit={add} className="flex max-w-lg gap-2">
      <Input
        aria-label={label}
        placeholder={placeholder}
        value={text}
        onChange={(event) => setText(event.target.value)}
        className="flex-1"
      />
      <Button type="submit" icon={Plus} disabled={!text.trim()}>
        {action}
      </Button>
    </form>
  );
}
