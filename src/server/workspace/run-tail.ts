import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { decodeText } from "../../formats/json.ts";
import { checkLimit } from "../../formats/limits.ts";
import type { RunRecord } from "../../formats/run.ts";
import { parseHeader, parseRecord } from "../../formats/run-file.ts";

const NEWLINE = 0x0a;

/** Follows a run file that some process may still be writing. */
export class RunTail {
  readonly #path: string;
  #offset = 0;
  #lines = 0;

  constructor(path: string) {
    this.#path = path;
  }

  /** The records on the whole lines that were added since the last call. */
  read(): RunRecord[] {
    const added = this.#added();
    const whole = added.subarray(0, added.lastIndexOf(NEWLINE) + 1);
    const lines = decodeText(whole).split("\n").slice(0, -1);
    const records = lines.flatMap((line, index) => {
      const number = this.#lines + index + 1;
      if (number === 1) return [parseHeader(line, this.#path)];
      return line.trim() ? [parseRecord(line, `${this.#path}, line ${number},`)] : [];
    });
    this.#offset += whole.length;
    this.#lines += lines.length;
    return records;
  }

  #added(): Uint8Array {
    const file = openSync(this.#path, "r");
    try {
      const { size } = fstatSync(file);
      checkLimit("fileBytes", size, this.#path);
      const bytes = new Uint8Array(Math.max(0, size - this.#offset));
      return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, this.#offset));
    } finally {
      closeSync(file);
    }
  }
}
