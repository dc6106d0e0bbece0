import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../core/errors.ts";
import type { Perception } from "../evidence/perception.ts";
import { readBytes } from "../formats/files.ts";
import { type Imported, importRecognised, recognise, type Screens, type Screenshot } from "../formats/import/index.ts";
import { staysInside } from "../formats/paths.ts";
import type { LoadedScenario } from "../formats/scenario-file.ts";

export interface InputOptions {
  /** The user's request, for a log that does not hold it. */
  task?: string;
  /** An engine that the caller owns. Without one, OCR is loaded when the first screenshot needs it. */
  perception?: Perception;
  /** For a quick look at what a log holds. Its steps on a screen cannot be judged then. */
  skipScreenshots?: boolean;
}

const NAMES_SCREENSHOTS = new Set(["osworld", "os-harm"]);

async function besideReader(folder: string, what: string) {
  const { resolveInside } = await import("../formats/scenario-file.ts");
  return (path: string): Uint8Array | undefined => {
    if (!staysInside(path))
      throw new InputError(`${what} names "${path}", outside its folder. Copy the file into the folder.`);
    return existsSync(join(folder, path)) ? readBytes(resolveInside(folder, path), `"${path}"`) : undefined;
  };
}

/** Opens scenarios, traces and logs from disk. */
export class Inputs {
  private readonly options: InputOptions;
  private ownPerception: Promise<Perception> | undefined;

  constructor(options: InputOptions = {}) {
    this.options = options;
  }

  async perception(): Promise<Perception> {
    if (this.options.perception) return this.options.perception;
    this.ownPerception ??= import("../agents/cached-perception.ts").then((agents) => agents.createCachedPerception());
    return this.ownPerception;
  }

  /** `what` is how messages name the file. */
  async open(path: string, what = path): Promise<Imported | LoadedScenario> {
    const file = recognise(readBytes(path, what), what);
    if (file.format === "scenario") return (await import("../formats/scenario-file.ts")).loadScenario(path);
    return importRecognised(file, {
      what,
      task: this.options.task,
      openScreens: this.options.skipScreenshots ? undefined : (screenshots) => this.openScreens(screenshots, what),
      readBeside: NAMES_SCREENSHOTS.has(file.format) ? await besideReader(dirname(path), what) : undefined,
    });
  }

  async close(): Promise<void> {
    await (await this.ownPerception)?.close();
  }

  private async openScreens(screenshots: Screenshot[], what: string): Promise<Screens> {
    const { openLogScreens } = await import("./log-screens.ts");
    return openLogScreens(screenshots, await this.perception(), what);
  }
}
