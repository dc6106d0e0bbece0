import { join } from "node:path";
import { createPerception, type Perception } from "../evidence/perception.ts";
import { cacheFolder } from "../models/local/paths.ts";

export const scanFolder = (): string => join(cacheFolder(), "ocr");

/** An OCR pool whose scans are kept in the user's cache, so that no screenshot is read twice. */
export const createCachedPerception = (): Perception => createPerception({ cacheDir: scanFolder() });
