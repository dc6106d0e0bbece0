import { Button } from "../kit/Button.tsx";
import { Notice } from "../kit/States.tsx";
import { go } from "../routes.ts";
import { editorLinks } from "./links.ts";
import { useEditor, useSession } from "./session/session.ts";
import { useAction } from "./use-action.ts";

/** Says why edits are not in the file, and offers the ways on. */
export function SaveNotice() {
  const { saver } = useSession();
  const save = useEditor((state) => state.save);
  const takeTheirs = useAction(saver.takeTheirs);
  const keepMine = useAction(saver.keepMine);
  const copy = useAction(async () => go(editorLinks.scenario(await saver.saveAsCopy())));
  const look = "shrink-0 rounded-none border-b";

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
