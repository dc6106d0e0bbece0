import { type FormEvent, useState } from "react";
import { Button } from "../../kit/Button.tsx";
import { Input } from "../../kit/Field.tsx";
import { toastError } from "../../kit/Toasts.tsx";

/** Tells the gate what the user wants of an agent that runs elsewhere. */
export function RequestForm({ give }: { give(request: string): Promise<unknown> }) {
  const [text, setText] = useState("");
  const [busy, setBusy] = useState(false);
  function submit(event: FormEvent) {
    event.preventDefault();
    setBusy(true);
    give(text)
      .then(() => setText(""), toastError)
      .finally(() => setBusy(false));
  }
  return (
    <form onSubmit={submit} className="flex min-w-0 basis-xl items-center gap-1.5">
      <Input
        aria-label="Your request"
        placeholder="Your request: what you asked the agent to do"
        value={text}
        onChange={(event) => setText(event.target.value)}
        className="h-7! flex-1"
      />
      <Button size="sm" type="submit" busy={busy} disabled={!text.trim()}>
        Add request
      </Button>
    </form>
  );
}
