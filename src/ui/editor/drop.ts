import { unzipSync } from "fflate";
import { toast, toastError } from "../kit/Toasts.tsx";
import { startFromFiles } from "./api.ts";
import { editorLinks } from "./links.ts";

export const isImage = (file: File): boolean =>
  file.type.startsWith("image/") || /\.(png|jpe?g|webp)$/i.test(file.name);

/** Logs travel in zips too, so a zip is the editor's only if it lists a scenario. Nothing is unpacked here. */
async function isScenarioZip(file: File): Promise<boolean> {
  if (!/\.zip$/i.test(file.name)) return false;
  const names: string[] = [];
  try {
    unzipSync(new Uint8Array(await file.arrayBuffer()), { filter: ({ name }) => names.push(name) < 0 });
  } catch {
    // The server says what is wrong with it.
    return true;
  }
  return names.some((name) => name.endsWith(".mtst.json"));
}

export async function isEditorDrop(files: File[]): Promise<boolean> {
  const verdicts = await Promise.all(files.map(async (file) => isImage(file) || isScenarioZip(file)));
  return files.length > 0 && verdicts.every(Boolean);
}

let openScenario: ((screenshots: File[]) => Promise<void>) | undefined;

/** While a scenario is open, screenshots are added to it. Returns the way to end that. */
export function receiveScreenshots(add: (screenshots: File[]) => Promise<void>): () => void {
  openScenario = add;
  return () => {
    openScenario = undefined;
  };
}

/** Takes screenshots or scenario zips, and resolves to the route that shows them. */
export async function dropOnEditor(files: File[]): Promise<string> {
  if (openScenario && files.every(isImage)) {
    await openScenario(files);
    return location.hash;
  }
  const { ids, problems } = await startFromFiles(files);
  problems.forEach(toastError);
  const [first] = ids;
  if (ids.length > 1) toast(`${ids.length} folders of scenarios were added to the library. This is the first.`);
  return first ? editorLinks.scenario(first) : editorLinks.start;
}
