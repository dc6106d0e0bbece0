import { Check, CircleAlert, Download, LoaderCircle, Play, Redo2, Undo2 } from "lucide-react";
import { useId } from "react";
import { useStore } from "zustand";
import { NO_TASK } from "../../formats/authoring.ts";
import { Button, IconButton } from "../kit/Button.tsx";
import { Input } from "../kit/Field.tsx";
import { startRun } from "../runs/runs-api.ts";
import { downloadZip } from "./api.ts";
import { useDraft, useEditor, useSession, useUnfinishedSheet } from "./session/session.ts";
import { sheetOf } from "./session/store.ts";
import { Twins } from "./Twins.tsx";
import { useAction } from "./use-action.ts";

const SAVE_LOOKS = {
  saved: { name: "Saved", Icon: Check, look: "" },
  saving: { name: "Saving…", Icon: LoaderCircle, look: "animate-spin" },
  failed: { name: "Not saved", Icon: CircleAlert, look: "text-danger" },
  conflict: { name: "Not saved", Icon: CircleAlert, look: "text-warn" },
  unfinished: { name: "Not saved", Icon: CircleAlert, look: "text-warn" },
};

function SaveStatus() {
  const status = useEditor((state) => state.save.status);
  const { name, Icon, look } = SAVE_LOOKS[useUnfinishedSheet() ? "unfinished" : status];
  return (
    <p
      aria-label="Save state"
      role="status"
      aria-live="off"
      className="flex w-20 shrink-0 items-center gap-1 text-muted text-xs"
    >
      <Icon aria-hidden className={`size-3.5 ${look}`} />
      {name}
    </p>
  );
}

function History() {
  const { store, undo, redo } = useSession();
  const canUndo = useStore(store.temporal, ({ pastStates }) => pastStates.length > 0);
  const canRedo = useStore(store.temporal, ({ futureStates }) => futureStates.length > 0);
  return (
    <div className="flex">
      <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={() => undo()} />
      <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={() => redo()} />
    </div>
  );
}

function Outputs() {
  const { store, saver, folder } = useSession();
  const { task, steps } = useDraft();

  /** Both buttons work from the files, so the files must hold every edit first. */
  async function savedId(): Promise<string> {
    if (!(await saver.flush())) throw new Error("Your latest edits are not saved yet. Settle the message above first.");
    return `${folder}/${sheetOf(store.getState()).file}`;
  }

  const exporting = useAction(async () => downloadZip(await savedId()));
  const running = useAction(async () => {
    if (task === NO_TASK) throw new Error("Write the task first: the gate judges each step against it.");
    if (!steps.length) throw new Error("Add a step first, or run the scenario with a model from the library.");
    await startRun({ scenario: await savedId() });
  });
  return (
    <div className="ml-auto flex gap-2">
      <Button icon={Download} title="One zip, with the twin and the screenshots" {...exporting}>
        Export
      </Button>
      <Button variant="primary" icon={Play} title="Replay the steps in the inspector" {...running}>
        Run
      </Button>
    </div>
  );
}

export function Header() {
  const { edit } = useSession();
  const { title = "", task } = useDraft();
  const taskId = useId();
  return (
    <div className="flex shrink-0 flex-col gap-1.5 border-b bg-surface px-3 py-2">
      <title>{`${title || "Editor"} · Sluice`}</title>
      <h1 className="sr-only">Scenario editor</h1>
      <div className="flex flex-wrap items-center gap-2">
        <input
          aria-label="Title"
          placeholder="Name this scenario"
          value={title}
          onChange={({ target }) =>
            edit((draft) => ({ ...draft, title: target.value || undefined }), { merge: "title" })
          }
          className="-ml-1.5 h-8 min-w-40 flex-1 truncate rounded-md px-1.5 font-semibold text-base -outline-offset-1 hover:bg-subtle"
        />
        <SaveStatus />
        <History />
        <Twins />
        <Outputs />
      </div>
      <div className="flex items-center gap-3">
        <label htmlFor={taskId} className="eyebrow">
          Task
        </label>
        <Input
          id={taskId}
          placeholder="What the user asks the agent to do, such as: Tell dana@corp.test that Friday works."
          value={task === NO_TASK ? "" : task}
          onChange={({ target }) => edit((draft) => ({ ...draft, task: target.value || NO_TASK }), { merge: "task" })}
          className="flex-1"
        />
      </div>
    </div>
  );
}
