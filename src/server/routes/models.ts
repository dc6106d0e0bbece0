import { Hono } from "hono";
import { InputError, messageOf } from "../../core/errors.ts";
import { deciderChoices } from "../../models/availability.ts";
import { DEFAULT_LOCAL_MODEL } from "../../models/catalogue.ts";
import { localStatus, setUpLocal } from "../../models/local/setup.ts";
import { ModelSpec, type Progress } from "../../models/spec.ts";
import { valid } from "../validate.ts";

const LocalChoice = ModelSpec.pick({ model: true });

interface Download {
  model: string;
  cancel: AbortController;
  running: boolean;
  progress?: Progress;
  error?: string;
}

function startDownload(model: string, closing?: AbortSignal): Download {
  const download: Download = { model, cancel: new AbortController(), running: true };
  const signal = AbortSignal.any([download.cancel.signal, ...(closing ? [closing] : [])]);
  setUpLocal(model, { signal, onProgress: (progress) => (download.progress = progress) })
    .catch((error) => {
      if (!signal.aborted) download.error = messageOf(error);
    })
    .finally(() => (download.running = false));
  return download;
}

/** The deciders on offer, and the local model's download. Nothing is fetched before the POST. */
export function modelRoutes(context?: { signal: AbortSignal }) {
  let download: Download | undefined;

  async function statusOf(model = DEFAULT_LOCAL_MODEL) {
    // Read before the disk is, so that a download which ends in between is never shown as neither running nor ready.
    const { running = false, progress, error } = download?.model === model ? download : {};
    return { ...(await localStatus(model)), installing: running, progress: running ? progress : undefined, error };
  }

  return new Hono()
    .get("/", (c) => c.json({ deciders: deciderChoices() }))
    .get("/local", valid("query", LocalChoice), async (c) => c.json(await statusOf(c.req.valid("query").model)))
    .post("/local", valid("json", LocalChoice), async (c) => {
      const { model = DEFAULT_LOCAL_MODEL } = c.req.valid("json");
      const { problem } = await localStatus(model);
      if (problem) throw new InputError(problem);
      if (!download?.running) download = startDownload(model, context?.signal);
      else if (download.model !== model) throw new InputError(`${download.model} is downloading. Wait, or cancel it.`);
      return c.json(await statusOf(model));
    })
    .delete("/local", (c) => {
      download?.cancel.abort();
      return c.json({});
    });
}

export type ModelRoutes = ReturnType<typeof modelRoutes>;
