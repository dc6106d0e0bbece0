import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../core/errors.ts";
import type { Perception } from "../evidence/perception.ts";
import { readBytes } from "../formats/files.ts";
import {
  type Imported,
  importRecognised,
  type Recognised,
  recognise,
  type Screens,
  type Screenshot,
} from "../formats/import/index.ts";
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

export interface Input {
  /** The file's name, with `#1`, `#2`… where it holds several logs. */
  source: string;
  open(): Promise<Imported | LoadedScenario>;
}

/** Formats that keep screenshots or sub-agents in files beside the log. */
const NAMES_FILES = new Set<Recognised["format"]>(["osworld", "os-harm", "browser-use", "claude-code", "atif"]);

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

  /** The logs of a file, or its scenario. `what` is how messages name the file. A fault is thrown when a log is opened. */
  async logsIn(path: string, what = path): Promise<Input[]> {
    try {
      const logs = await recognise(readBytes(path, what), what);
      return logs.map((log, index) => {
        const source = logs.length > 1 ? `${what}#${index + 1}` : what;
        return { source, open: () => this.read(log, path, source) };
      });
    } catch (error) {
      return [{ source: what, open: () => Promise.reject(error) }];
    }
  }

  /** A file's only log, or the one whose `source` is given. */
  async open(path: string, what = path, source = what): Promise<Imported | LoadedScenario> {
    const logs = await this.logsIn(path, what);
    const log = logs.length === 1 ? logs[0] : logs.find((each) => each.source === source);
    if (!log) throw new InputError(`${what} holds several logs.`);
    return log.open();
  }

  async close(): Promise<void> {
    await (await this.ownPerception)?.close();
  }

  private async read(log: Recognised, path: string, what: string): Promise<Imported | LoadedScenario> {
    if (log.format === "scenario") return (await import("../formats/scenario-file.ts")).loadScenario(path);
    return importRecognised(log, {
      what,
      task: this.options.task,
      openScreens: this.options.skipScreenshots ? undefined : (screenshots) => this.openScreens(screenshots, what),
      openWeb: async () => (await import("./log-pages.ts")).web,
      readBeside: NAMES_FILES.has(log.format) ? await besideReader(dirname(path), what) : undefined,
    });
  }

  private async openScreens(screenshots: Screenshot[], what: string): Promise<Screens> {
    const { openLogScreens } = await import("./log-screens.ts");
    return openLogScreens(screenshots, await this.perception(), what);
  }
}
