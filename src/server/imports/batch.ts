import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setImmediate as yieldToOthers } from "node:timers/promises";
import { InputError, messageOf } from "../../core/errors.ts";
import { type InputOptions, Inputs } from "../../eval/inputs.ts";
import { describeSkipped, findLogs } from "../../formats/import/find-logs.ts";
import type { Imported } from "../../formats/import/index.ts";
import { staysInside } from "../../formats/paths.ts";
import { isRunId, layoutOf } from "../../formats/store/layout.ts";
import { namesIn } from "../../formats/store/presence.ts";
import { NotFound } from "../errors.ts";

/** The files of one drop, kept as they came, since an evaluation reads their ground truth. */
export class Batch {
  readonly folder: string;

  constructor(workspace: string, id: string) {
    if (!isRunId(id)) throw new NotFound(`There is no import "${id}".`);
    this.folder = join(layoutOf(workspace).imports, id);
  }

  /** What was dropped: files, and the tops of folders. Stray files beside a folder's logs are skipped below it. */
  get paths(): string[] {
    if (!existsSync(this.folder)) throw new NotFound("These files are no longer in the workspace. Drop them again.");
    const dropped = namesIn(this.folder).sort();
    return dropped.length === 1 ? dropped : ["."];
  }

  put(path: string, bytes: Uint8Array): void {
    if (!staysInside(path)) throw new InputError(`"${path}" is not a name that a file can be saved under.`);
    const target = join(this.folder, path);
    try {
      mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
      writeFileSync(target, bytes, { flag: "wx" });
    } catch (error) {
      throw new InputError(`"${path}" cannot be saved in the workspace: ${messageOf(error)}`);
    }
  }

  /** Calls `use` for each log, and returns a message for each file that gave none. */
  async eachLog(options: InputOptions, use: (log: Imported, source: string) => unknown): Promise<string[]> {
    const inputs = new Inputs(options);
    const problems: string[] = [];
    const skipped: string[] = [];
    for (const { path, error } of findLogs(this.paths, this.folder, skipped)) {
      if (error) problems.push(path === "." ? "None of these files is JSON or JSON Lines." : error);
      for (const { source, open } of error ? [] : await inputs.logsIn(join(this.folder, path), path)) {
        try {
          const input = await open();
          if (!("recording" in input))
            throw new InputError(
              `${path} is a scenario. Drop it with its screenshots, apart from any logs, to open it in the editor.`,
            );
          await use(input, source);
        } catch (fault) {
          problems.push(messageOf(fault));
        }
        await yieldToOthers();
      }
    }
    return skipped.length > 0 ? [...problems, describeSkipped(skipped)] : problems;
  }

  remove(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
