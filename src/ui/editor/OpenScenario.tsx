import { useCallback, useEffect, useState } from "react";
import type { EditorDocument } from "../../server/editor/document.ts";
import { body } from "../api.ts";
import { LinkButton } from "../kit/Button.tsx";
import { ErrorState, Loading } from "../kit/States.tsx";
import { toast } from "../kit/Toasts.tsx";
import { useAsync } from "../kit/use-async.ts";
import { editorApi } from "./api.ts";
import { receiveScreenshots } from "./drop.ts";
import { Editor } from "./Editor.tsx";
import { editorLinks } from "./links.ts";
import { openSession, type Session, SessionContext } from "./session/session.ts";
import { FromCopy } from "./start/FromCopy.tsx";

/** Ties a session to the window for as long as it is open. Returns the way to end that. */
function attach({ saver, addScreenshots }: Session): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  const follow = async () => {
    // A file that cannot be read now is reported by the next save, which is when it matters.
    if (await saver.refresh().catch(() => false)) toast("The scenario changed on disk, and was loaded again.");
  };
  window.addEventListener("focus", follow, { signal });
  window.addEventListener("beforeunload", (event) => saver.keep() || event.preventDefault(), { signal });
  signal.addEventListener("abort", receiveScreenshots(addScreenshots));
  return () => listening.abort();
}

function Editing({ id, document }: { id: string; document: EditorDocument }) {
  const [session, setSession] = useState<Session>();
  useEffect(() => {
    const opened = openSession(id, document);
    const detach = attach(opened);
    setSession(opened);
    return () => {
      detach();
      opened.close();
    };
  }, [id, document]);
  return <SessionContext value={session}>{session && <Editor />}</SessionContext>;
}

export function OpenScenario({ id }: { id: string }) {
  const { data, error, reload } = useAsync(useCallback(() => body(editorApi.document.$get({ query: { id } })), [id]));
  if (error) {
    const elsewhere = <LinkButton href={editorLinks.start}>Start another</LinkButton>;
    return <ErrorState title="The scenario cannot be opened" message={error} onRetry={reload} actions={elsewhere} />;
  }
  if (!data) return <Loading>Opening the scenario…</Loading>;
  return data.bundled ? <FromCopy id={id} /> : <Editing id={id} document={data} />;
}
