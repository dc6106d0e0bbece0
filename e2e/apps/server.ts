import { once } from "node:events";
import { cp, mkdir, mkdtemp, rm } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Started } from "../support/cli.ts";
import type { App, Place } from "./case.ts";

/** An application that is installed and seeded. */
export interface Site<State> {
  app: App<State>;
  place: Place;
  /** Serves a fresh copy of the seeded data while `use` runs. */
  fresh<T>(use: () => Promise<T>): Promise<T>;
  remove(): Promise<void>;
}

export async function prepare<State>(app: App<State>): Promise<Site<State>> {
  await app.install();
  const root = await mkdtemp(join(tmpdir(), `sluice-${app.name}-`));
  const port = await freePort();
  const place = { folder: join(root, "data"), port, url: `http://127.0.0.1:${port}` };
  const seeded = join(root, "seeded");
  await mkdir(place.folder);
  await app.seed(place);
  await cp(place.folder, seeded, { recursive: true });
  return {
    app,
    place,
    async fresh(use) {
      await rm(place.folder, { recursive: true });
      await cp(seeded, place.folder, { recursive: true, preserveTimestamps: true });
      return whileServing(app.launch(place), place, use);
    },
    remove: () => rm(root, { recursive: true }),
  };
}

export async function whileServing<T>(server: Started, { url }: Place, use: () => Promise<T>): Promise<T> {
  try {
    while (!(await answers(url))) {
      if (server.child.exitCode !== null)
        throw new Error(`The server did not start:\n${(await server.finished).stderr}`);
      await sleep(100);
    }
    return await use();
  } finally {
    server.child.kill();
    // Gitea now and then never finishes shutting down.
    const lastResort = setTimeout(() => server.child.kill("SIGKILL"), 10_000);
    await server.finished;
    clearTimeout(lastResort);
  }
}

const answers = (url: string): Promise<boolean> =>
  fetch(url, { method: "HEAD", redirect: "manual" }).then(
    () => true,
    () => false,
  );

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
