import type { InferResponseType } from "hono/client";
import type { EditorRoutes } from "../../server/routes/editor.ts";
import { apiClient, body, request } from "../api.ts";
import { signed } from "../token.ts";

const BASE = "/api/editor";

export const editorApi = apiClient<EditorRoutes>(BASE);

const address = (path: string, query: Record<string, string>): string => `${path}?${new URLSearchParams(query)}`;

export const imageUrl = (id: string, path: string, width?: number): string =>
  signed(address("/api/scenarios/image", width ? { id, path, width: String(width) } : { id, path }));

async function upload(url: string, files: File[]) {
  const form = new FormData();
  for (const file of files) form.append("files", file);
  return (await request(url, { method: "POST", body: form })).json();
}

export const startFromFiles = (files: File[]): Promise<InferResponseType<typeof editorApi.start.$post>> =>
  upload(`${BASE}/start`, files);

export const uploadScreens = (id: string, files: File[]): Promise<InferResponseType<typeof editorApi.screens.$post>> =>
  upload(address(`${BASE}/screens`, { id }), files);

export const uploadPainted = (id: string, path: string, png: Blob): Promise<Response> =>
  request(address(`${BASE}/painted`, { id, path }), { method: "PUT", body: png });

export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Fetched first, so that a refusal is shown as a message and not saved as a broken zip. */
export async function downloadZip(id: string): Promise<void> {
  const response = await request(address(`${BASE}/zip`, { id }));
  const [, name = "scenario.zip"] = response.headers.get("content-disposition")?.split("''") ?? [];
  saveFile(await response.blob(), decodeURIComponent(name));
}

/** Copies what is on disk. Resolves to the id of the copy. */
export async function copyScenario(id: string): Promise<string> {
  const copy = await body(editorApi.copy.$post({ query: { id }, json: {} }));
  if ("unpainted" in copy) throw new Error(`"${copy.unpainted[0]}" is missing from the scenario's folder.`);
  return copy.id;
}
