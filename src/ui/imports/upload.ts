import { checkLimit } from "../../formats/limits.ts";
import type { ImportRoutes } from "../../server/routes/imports.ts";
import { apiClient, body, request } from "../api.ts";

export const importApi = apiClient<ImportRoutes>("/api/imports");

const BYTES_A_REQUEST = 8 * 1024 * 1024;
const FILES_A_REQUEST = 200;

const pathOf = (file: File): string => file.webkitRelativePath || file.name;

function chunksOf(files: File[]): File[][] {
  const chunks: File[][] = [];
  let bytes = 0;
  for (const file of files) {
    const last = chunks.at(-1);
    const fits = last && last.length < FILES_A_REQUEST && bytes + file.size <= BYTES_A_REQUEST;
    if (fits) last.push(file);
    else chunks.push([file]);
    bytes = fits ? bytes + file.size : file.size;
  }
  return chunks;
}

/** The request outlives a page that is closing. */
export const discard = (id: string) => importApi[":id"].$delete({ param: { id } }, { init: { keepalive: true } });

const surveyOf = (id: string) => body(importApi[":id"].$get({ param: { id } }));
export type Survey = Awaited<ReturnType<typeof surveyOf>> & { id: string };

/** Puts files in the workspace, and says what they hold. Nothing is left there if it fails or is cancelled. */
export async function upload(
  dropped: File[],
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Survey> {
  // OSWorld keeps a video of each run, which nothing reads.
  const files = dropped.filter((file) => dropped.length === 1 || !file.name.endsWith(".mp4"));
  for (const file of files) checkLimit("fileBytes", file.size, pathOf(file));
  const { id } = await body(importApi.index.$post());
  try {
    const chunks = chunksOf(files);
    for (const [index, chunk] of chunks.entries()) {
      signal.throwIfAborted();
      const form = new FormData();
      for (const file of chunk) form.append(encodeURIComponent(pathOf(file)), file, "file");
      await request(`/api/imports/${id}/files`, { method: "POST", body: form });
      onProgress((index + 1) / chunks.length);
    }
    const survey = await surveyOf(id);
    signal.throwIfAborted();
    return { ...survey, id };
  } catch (error) {
    await discard(id);
    throw error;
  }
}
