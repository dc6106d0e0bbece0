import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { type LoadedScenario, loadScenario } from "../../src/formats/scenario-file.ts";
import { EditorPage } from "../pages/editor.ts";
import { startWorkbench, type Workbench } from "./workbench.ts";

/** One workbench for the tests of a file, with the ways to open its editor and to read what that saved. */
export function sharedEditorWorkbench() {
  let started: Workbench;
  beforeAll(async () => {
    started = await startWorkbench();
  });
  afterAll(() => started.close());
  afterEach(async () => {
    await Promise.all(started.browser.contexts().map((context) => context.close()));
    expect(started.errors).toEqual([]);
  });

  const pathOf = (editor: EditorPage): string => join(started.workspace, "scenarios", editor.file);
  return {
    workbench: () => started,
    pathOf,
    open: async (route = "#/editor") => new EditorPage(await started.open(route)),
    async saved(editor: EditorPage): Promise<LoadedScenario> {
      await editor.saved();
      return loadScenario(pathOf(editor));
    },
  };
}
