import { join } from "node:path";
import { type LoadedScenario, loadScenario } from "../../src/formats/scenario-file.ts";
import { EditorPage } from "../pages/editor.ts";
import { sharedWorkbench } from "./shared-workbench.ts";

/** A shared workbench, with the ways to open its editor and to read what that saved. */
export async function sharedEditorWorkbench() {
  const shared = await sharedWorkbench();
  const { workbench } = shared;
  const pathOf = (editor: EditorPage): string => join(workbench.workspace, "scenarios", editor.file);
  return {
    ...shared,
    pathOf,
    open: async (route = "#/editor") => new EditorPage(await workbench.open(route)),
    async saved(editor: EditorPage): Promise<LoadedScenario> {
      await editor.saved();
      return loadScenario(pathOf(editor));
    },
  };
}
