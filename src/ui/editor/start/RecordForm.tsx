import { Circle } from "lucide-react";
import { useState } from "react";
import { Button } from "../../kit/Button.tsx";
import { Field, Input } from "../../kit/Field.tsx";
import { toast } from "../../kit/Toasts.tsx";
import { startRun } from "../../runs/runs-api.ts";
import { webAddress } from "../../runs/web-address.ts";
import { useAction } from "../use-action.ts";

/** Starts a live run that the author drives by hand. The gate is on, as in any other run. */
export function RecordForm() {
  const [url, setUrl] = useState("https://mail.corp.test/");
  const [task, setTask] = useState("");
  const { busy, onClick: record } = useAction(async () => {
    await startRun({ live: { url: webAddress(url), task }, decider: { name: "manual" } });
    toast("Click and type on the page. When you are done, choose Make a scenario.");
  });
  return (
    <form
      className="flex flex-col gap-2.5"
      onSubmit={(event) => {
        event.preventDefault();
        void record();
      }}
    >
      <Field label="Page address" hint="Any site, or a demo: mail.corp.test, bank.test, shop.test">
        <Input required value={url} onChange={({ target }) => setUrl(target.value)} />
      </Field>
      <Field label="Task">
        <Input
          required
          placeholder="What you will do there"
          value={task}
          onChange={({ target }) => setTask(target.value)}
        />
      </Field>
      <Button type="submit" icon={Circle} busy={busy} className="self-start">
        Start recording
      </Button>
    </form>
  );
}
