import { useEffect, useMemo, useState } from "react";
import { messageOf } from "../../core/errors.ts";
import { applyRecord, type Run, type RunRecord, startRun } from "../../formats/run.ts";
import type { RunProgress } from "../../server/api-types.ts";
import { request } from "../api.ts";
import type { LiveControls, RunSource } from "../inspector/source.ts";
import { signed } from "../token.ts";
import { answerHold, imageUrl, runsApi, runUrl } from "./runs-api.ts";

interface Watched {
  run?: Run;
  state?: RunProgress;
  /** Why the run cannot be read, or why no more of it arrives. */
  error?: string;
}

export const isGoingOn = ({ status }: Pick<RunProgress, "status">): boolean =>
  status === "preparing" || status === "running";

function extended(run: Run | undefined, records: RunRecord[]): Run | undefined {
  let next = run && {
    ...run,
    events: [...run.events],
    decisions: [...run.decisions],
    answers: [...run.answers],
    modelCalls: [...run.modelCalls],
  };
  for (const record of records) {
    if (record.kind === "run") next = startRun(record);
    else if (next) applyRecord(next, record);
  }
  return next;
}

/** An event stream hides the reason for its failure, so the server is asked again in the ordinary way. */
const whyLost = (id: string): Promise<string | undefined> => request(runUrl(id)).then(() => undefined, messageOf);

function watch(id: string, onChange: (watched: Watched) => void): () => void {
  let stream: EventSource | undefined;
  let watched: Watched = {};
  let known = "0";
  let isWanted = true;
  const update = (change: Watched) => {
    watched = { ...watched, error: undefined, ...change };
    if (isWanted) onChange(watched);
  };

  function open(): EventSource {
    const opened = new EventSource(signed(`${runUrl(id)}/events?after=${known}`));
    opened.addEventListener("records", ({ data, lastEventId }) => {
      known = lastEventId;
      update({ run: extended(watched.run, JSON.parse(data)) });
    });
    opened.addEventListener("state", ({ data }) => {
      const state: RunProgress = JSON.parse(data);
      if (!isGoingOn(state)) opened.close();
      update({ state });
      followWhileShown();
    });
    opened.addEventListener("error", async () => {
      const givenUp = opened.readyState === EventSource.CLOSED ? "The server stopped sending this run." : undefined;
      update({ error: (await whyLost(id)) ?? givenUp });
    });
    return opened;
  }

  /** A browser gives a server six connections. Six tabs on live runs would leave none to answer a hold with. */
  function followWhileShown(): void {
    if (!watched.state || !isGoingOn(watched.state)) return;
    if (document.hidden) stream?.close();
    stream = document.hidden ? undefined : (stream ?? open());
  }

  stream = open();
  document.addEventListener("visibilitychange", followWhileShown);
  return () => {
    isWanted = false;
    stream?.close();
    document.removeEventListener("visibilitychange", followWhileShown);
  };
}

function controlsOf(id: string, state: RunProgress): LiveControls {
  const route = runsApi[":id"];
  const param = { id: encodeURIComponent(id) };
  return {
    controllable: state.controllable,
    paused: state.paused ?? false,
    pending: state.waiting,
    byHand: state.manual ?? false,
    awaitedScreen: state.awaiting?.screen,
    progress: state.progress,
    thinking: state.thinking,
    answer: (action, approval) => answerHold(id, action, approval),
    addRequest: state.takesRequests ? (request) => route.request.$post({ param, json: { request } }) : undefined,
    act: (action) => route.act.$post({ param, json: { action } }),
    click: (label) => route.click.$post({ param, json: { label } }),
    command: (command) => route.control.$post({ param, json: { command } }),
  };
}

/** A run of the workspace, kept up to date while it goes on. Give the caller a new `key` for another `id`. */
export function useRun(id: string): Watched & { source: RunSource } {
  const [watched, setWatched] = useState<Watched>({});
  useEffect(() => watch(id, setWatched), [id]);
  const { state, error } = watched;
  const source = useMemo(
    () => ({ imageUrl, live: state && isGoingOn(state) && !error ? controlsOf(id, state) : undefined }),
    [id, state, error],
  );
  return { ...watched, source };
}
