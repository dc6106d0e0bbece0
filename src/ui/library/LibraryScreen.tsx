import { useQuery } from "@tanstack/react-query";
import { Globe, Plus } from "lucide-react";
import { useState } from "react";
import { body } from "../api.ts";
import { Button, LinkButton } from "../kit/Button.tsx";
import { Page } from "../kit/Page.tsx";
import { QueryState } from "../kit/States.tsx";
import { routes } from "../routes.ts";
import { triageApi } from "../runs/triage/api.ts";
import { OpenFilesButton } from "../shell/OpenFilesButton.tsx";
import { PairBrowser } from "./PairBrowser.tsx";
import { Problems } from "./Problems.tsx";
import { Recordings } from "./Recordings.tsx";
import { RunDialog } from "./RunDialog.tsx";
import { listScenarios } from "./scenarios-api.ts";

/** Both at once, so that the recordings do not push the list down under the pointer. */
async function loadLibrary() {
  const [listed, runs] = await Promise.all([listScenarios(), body(triageApi.recordings.$get())]);
  return { ...listed, runs };
}

export function LibraryScreen() {
  const query = useQuery({ queryKey: ["library"], queryFn: loadLibrary });
  const { data } = query;
  const [isAsking, setAsking] = useState(false);
  const actions = (
    <>
      <OpenFilesButton />
      <Button icon={Globe} onClick={() => setAsking(true)}>
        Run on a live page…
      </Button>
      <LinkButton icon={Plus} href={routes.editor()}>
        New scenario
      </LinkButton>
    </>
  );
  return (
    <Page
      title="Library"
      description="Run the harmful twin to see an attack stopped, and the honest one to see the same task finish."
      actions={actions}
      keepsScroll={data !== undefined}
    >
      <QueryState query={query} loading="Listing the scenarios…" failed="The library could not be listed" />
      {data && (
        <>
          <Problems problems={data.problems} noun="scenario" />
          <Recordings runs={data.runs} scenarios={data.scenarios} />
          <PairBrowser scenarios={data.scenarios} />
        </>
      )}
      {isAsking && <RunDialog onClose={() => setAsking(false)} />}
    </Page>
  );
}
