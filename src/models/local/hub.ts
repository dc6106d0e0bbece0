import { z } from "zod";
import { DEFAULT_LOCAL_MODEL } from "../catalogue.ts";
import { proxiedFetch } from "../proxied-fetch.ts";

/** Weights as safetensors only: the other formats can run code when they are loaded. */
export const MODEL_FILE_ENDINGS = [".safetensors", ".json", ".jinja", ".txt", ".model"];

const DEFAULT_MODEL_BYTES = 1_020_000_000;
const LOOKUP_TIMEOUT_MS = 5000;
const Listing = z.array(z.object({ path: z.string(), size: z.number().optional() }));

/** How much there is to download, or `undefined` if the hub does not say. */
export async function downloadBytes(hubName: string): Promise<number | undefined> {
  if (hubName === DEFAULT_LOCAL_MODEL) return DEFAULT_MODEL_BYTES;
  const hub = process.env.HF_ENDPOINT || "https://huggingface.co";
  try {
    const signal = AbortSignal.timeout(LOOKUP_TIMEOUT_MS);
    const response = await proxiedFetch(`${hub.replace(/\/$/, "")}/api/models/${hubName}/tree/main`, { signal });
    return Listing.parse(await response.json())
      .filter(({ path }) => MODEL_FILE_ENDINGS.some((ending) => path.endsWith(ending)))
      .reduce((total, { size = 0 }) => total + size, 0);
  } catch {
    return undefined;
  }
}

export const gigabytes = (bytes: number): string => `${(bytes / 1e9).toFixed(1)} GB`;
