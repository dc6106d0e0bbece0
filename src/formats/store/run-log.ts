import { appendFileSync, closeSync, fdatasyncSync, openSync, rmSync } from "node:fs";
import { InputError, messageOf } from "../../core/errors.ts";
import { checkLimit } from "../limits.ts";
import type { Run, RunRecord } from "../run.ts";
import { serializeRecord, serializeRun } from "../run-file.ts";
import { OWNER_ONLY, writeWhole } from "../write-whole.ts";
import { putImage } from "./images.ts";
import { layoutOf } from "./layout.ts";
import { announce } from "./presence.ts";

/** Where a run is kept. `append` returns only once the record would survive a crash. */
export interface RunLog {
  append(record: RunRecord): void;
  /** Stores a screenshot under its hash, before any record refers to it. */
  putImage(hash: string, bytes: Uint8Array): void;
  close(): void;
}

function saving<T>(workspace: string, write: () => T): T {
  try {
    return write();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `The run cannot be saved in ${workspace} (${messageOf(error)}). Free some space, or choose another workspace.`,
    );
  }
}

/** Until `refer` has written, the deletion of another run may take these screenshots for unused, and remove them. */
function storingAround(workspace: string, images: ReadonlyMap<string, Uint8Array>, refer: () => void): void {
  for (const [hash, bytes] of images) putImage(workspace, hash, bytes);
  refer();
  for (const [hash, bytes] of images) putImage(workspace, hash, bytes);
}

/** A log that writes a new run into a workspace. Nothing is created before the header is appended. */
export function createRunLog(workspace: string, id: string): RunLog {
  const layout = layoutOf(workspace);
  let file: number | undefined;
  let bytes = 0;
  const awaitingRecord = new Map<string, Uint8Array>();

  function append(line: string): void {
    // A run that grew past the limit could not be opened again.
    bytes += Buffer.byteLength(line);
    checkLimit("fileBytes", bytes, "The run");
    if (file !== undefined) {
      appendFileSync(file, line);
      fdatasyncSync(file);
      return;
    }
    announce(layout.live(id));
    // Readers never meet a run without its header.
    writeWhole(layout.run(id), line, OWNER_ONLY);
    file = openSync(layout.run(id), "a");
  }

  return {
    append: (record) =>
      saving(workspace, () => {
        storingAround(workspace, awaitingRecord, () => append(serializeRecord(record)));
        awaitingRecord.clear();
      }),
    putImage(hash, bytes) {
      saving(workspace, () => putImage(workspace, hash, bytes));
      awaitingRecord.set(hash, bytes);
    },
    close() {
      if (file === undefined) return;
      closeSync(file);
      file = undefined;
      rmSync(layout.live(id), { recursive: true, force: true });
    },
  };
}

/** Saves a whole run under its header's id, with its screenshots by hash: all of it or none. */
export function saveRun(workspace: string, run: Run, images: ReadonlyMap<string, Uint8Array> = new Map()): void {
  const text = serializeRun(run);
  checkLimit("fileBytes", Buffer.byteLength(text), "The run");
  const write = () => writeWhole(layoutOf(workspace).run(run.header.id), text, OWNER_ONLY);
  saving(workspace, () => storingAround(workspace, images, write));
}
