import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../core/errors.ts";
import { layoutOf } from "./layout.ts";
import { namesIn } from "./presence.ts";

const POLL_MS = 100;
const SUFFIX = ".txt";

/** Exists while the run's process listens for what a person asks in the workbench. */
const inboxOf = (workspace: string, run: string) => join(layoutOf(workspace).live(run), "requests");

export const takesRequests = (workspace: string, run: string): boolean => existsSync(inboxOf(workspace, run));

/** Leaves a person's request for a run of any process. */
export function giveRequest(workspace: string, run: string, request: string): void {
  const path = join(inboxOf(workspace, run), `${Date.now()}-${randomBytes(4).toString("hex")}`);
  writeFileSync(path, request, { mode: 0o600 });
  renameSync(path, path + SUFFIX);
}

/** Hands each request to `take`, in order. Returns the way to stop. */
export function awaitRequests(
  workspace: string,
  run: string,
  take: (request: string) => Promise<void>,
  log: (line: string) => void,
): () => void {
  const inbox = inboxOf(workspace, run);
  mkdirSync(inbox, { mode: 0o700 });
  let isReading = false;
  const read = async () => {
    for (const name of namesIn(inbox)
      .filter((one) => one.endsWith(SUFFIX))
      .sort()) {
      const request = readFileSync(join(inbox, name), "utf8");
      rmSync(join(inbox, name));
      await take(request);
    }
  };
  const timer = setInterval(async () => {
    if (isReading) return;
    isReading = true;
    await read().catch((error) => log(`A request from the workbench was not taken: ${messageOf(error)}`));
    isReading = false;
  }, POLL_MS).unref();
  return () => {
    clearInterval(timer);
    rmSync(inbox, { recursive: true, force: true });
  };
}
