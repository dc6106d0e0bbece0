import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import type { BodyEvidence } from "./proxy/body.ts";

const LONGEST_OPENING = 255;
/** Fewer bytes turn up in ordinary traffic. */
const SHORTEST_OPENING = 12;

/** The files that pages may be handed. A script can upload one with no form around it, so each is known by how it opens. */
export class OfferedFiles {
  readonly #files = new Map<string, (Buffer | string)[]>();

  async add(path: string): Promise<void> {
    // What cannot be read here, the browser cannot read either. A pipe would never end.
    if (!(await stat(path).catch(() => undefined))?.isFile()) return;
    const opening = await buffer(createReadStream(path, { end: LONGEST_OPENING - 1 }));
    if (opening.length < SHORTEST_OPENING) return;
    const inBase64 = opening.toString("base64", 0, opening.length - (opening.length % 3));
    this.#files.set(path, [opening, inBase64, JSON.stringify(opening.toString()).slice(1, -2)]);
  }

  /** The evidence of a body, with a `file` field for each file in it that no form declares. */
  declare(evidence: BodyEvidence, bytes: Buffer): BodyEvidence {
    const { fields = [] } = evidence;
    if (fields.some(({ type }) => type === "file")) return evidence;
    const found = [...this.#files]
      .filter(([, spellings]) => spellings.some((spelling) => bytes.includes(spelling)))
      .map(([path]) => ({ name: "file", type: "file", value: basename(path) }));
    return found.length ? { ...evidence, fields: [...fields, ...found] } : evidence;
  }
}
