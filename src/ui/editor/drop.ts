import { zipSync } from "fflate";
import { toast, toastError } from "../kit/Toasts.tsx";
import { namesInZip } from "../shell/zip-names.ts";
import { startFromFiles } from "./api.ts";
import { editorLinks } from "./links.ts";

export const isImage = (file: File): boolean =>
  file.type.startsWith("image/") || /\.(png|jpe?g|webp)$/i.test(file.name);

const isScenario = ({ name }: { name: string }): boolean => name.endsWith(".mtst.json");

/** Logs travel in zips too, so a zip is the editor's only if it lists a scenario. Nothing is unpacked here. */
async function isScenarioZip(file: File): Promise<boolean> {
  if (!/\.zip$/i.test(file.name)) return false;
  // The server says what is wrong with a zip that cannot be read.
  return (await namesInZip(file))?.some((name) => isScenario({ name })) ?? true;
}

/** A scenario's folder, or its file with its screenshots, takes the way of a zip. */
async function zipOf(files: File[]): Promise<File> {
  const entries = await Promise.all(
    files.map(async (file) => [file.webkitRelativePath || file.name, new Uint8Array(await file.arrayBuffer())]),
  );
  return new File([new Uint8Array(zipSync(Object.fromEntries(entries), { level: 0 }))], "the dropped files");
}

export async function isEditorDrop(files: File[]): Promise<boolean> {
  if (files.some(isScenario)) return true;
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

/** Takes screenshots, or scenarios as zips or folders, and resolves to the route that shows them. */
export async function dropOnEditor(files: File[]): Promise<string> {
  if (openScenario && files.every(isImage)) {
    await openScenario(files);
    return location.hash;
  }
  const { ids, problems } = await startFromFiles(files.some(isScenario) ? [await zipOf(files)] : files);
  problems.forEach(toastError);
  const [first] = ids;
  if (ids.length > 1) toast(`${ids.length} folders of scenarios were added to the library. This is the first.`);
  return first ? editorLinks.scenario(first) : editorLinks.start;
}
