import { Button } from "../kit/Button.tsx";
import { Notice } from "../kit/States.tsx";
import { go } from "../routes.ts";
import { editorLinks } from "./links.ts";
import { useEditor, useSession, useUnfinishedSheet } from "./session/session.ts";
import { useAction } from "./use-action.ts";

const look = "shrink-0 rounded-none border-b";

function UnfinishedPolicy() {
  const { show } = useSession();
  const sheet = useUnfinishedSheet();
  const isShown = useEditor((state) => state.mode === "policy" && state.file === sheet?.file);
  if (!sheet || isShown) return null;
  const open = (
    <Button size="sm" className="-my-0.5 text-ink" onClick={() => show({ file: sheet.file, mode: "policy" })}>
      Show the JSON
    </Button>
  );
  return (
    <Notice tone="warn" className={look} actions={open}>
      <b>The policy's JSON has an error, so it is not saved.</b> Runs and exports use the policy as it was before.
    </Notice>
  );
}

function UnreadableTwin() {
  return useEditor((state) => state.unreadable).map((error) => (
    <Notice key={error} tone="danger" className={look}>
      <b>The twin cannot be opened, so edits made here do not reach it.</b> {error}
    </Notice>
  ));
}

function RefusedSave() {
  const { saver } = useSession();
  const save = useEditor((state) => state.save);
  const takeTheirs = useAction(saver.takeTheirs);
  const keepMine = useAction(saver.keepMine);
  const copy = useAction(async () => go(editorLinks.scenario(await saver.saveAsCopy())));

  if (save.status === "failed") {
    return (
      <Notice tone="danger" className={look}>
        Not saved. {save.message} Your edits are kept in this browser, and saving is tried again.
      </Notice>
    );
  }
  if (save.status !== "conflict") return null;
  const choices = (
    <div className="-my-0.5 flex gap-1.5 text-ink">
      <Button size="sm" title="Undo brings your version back" {...takeTheirs}>
        Load that version
      </Button>
      <Button size="sm" {...copy}>
        Save mine as a copy
      </Button>
      <Button size="sm" variant="danger" {...keepMine}>
        Overwrite it with mine
      </Button>
    </div>
  );
  return (
    <div role="alert">
      <Notice tone="warn" className={look} actions={choices}>
        <b>{save.changed.join(" and ")} changed on disk or in another tab.</b> Nothing was overwritten, and your edits
        are kept in this browser.
      </Notice>
    </div>
  );
}

/** Says why something is not in the files, or not read from them, and offers the ways on. */
export function SaveNotice() {
  return (
    <>
      <RefusedSave />
      <UnfinishedPolicy />
      <UnreadableTwin />
    </>
  );
}
