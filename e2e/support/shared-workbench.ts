import { afterAll, afterEach, expect } from "vitest";
import type { Run } from "../../src/formats/run.ts";
import { saveRun } from "../../src/formats/store/run-log.ts";
import { InspectorPage } from "../pages/inspector.ts";
import { LibraryPage } from "../pages/library.ts";
import { startWorkbench } from "./workbench.ts";

/** One workbench for the tests of a file. A test's pages are closed after it, and an error in one of them fails it. */
export async function sharedWorkbench() {
  const workbench = await startWorkbench();
  afterAll(() => workbench.close());
  afterEach(async () => {
    await Promise.all(workbench.browser.contexts().map((context) => context.close()));
    expect(workbench.errors.splice(0)).toEqual([]);
  });

  /** `place` is a run's id, or `RUN/EVENT`. */
  const openRun = async (place: string) => new InspectorPage(await workbench.open(`#/run/${place}`)).opened();
  return {
    workbench,
    openRun,
    openLibrary: async () => new LibraryPage(await workbench.open()).opened(),
    /** Saves a run, and opens it. */
    inspect(run: Run, event = ""): Promise<InspectorPage> {
      saveRun(workbench.workspace, run);
      return openRun(`${run.header.id}/${event}`);
    },
  };
}
