import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { buffer } from "node:stream/consumers";
import { filesBelow, isFolder } from "../../formats/files.ts";
import type { BodyEvidence } from "./proxy/body.ts";

const LONGEST_OPENING = 255;
/** Fewer bytes turn up in ordinary traffic. */
const SHORTEST_OPENING = 12;

/** The files that pages may be handed. A script can upload one with no form around it, so each is known by how it opens. */
export class OfferedFiles {
  readonly #files = new Map<string, { name: string; spellings: (Buffer | string)[] }>();

  /** A file, or each file below a folder. */
  async add(path: string): Promise<void> {
    for (const file of isFolder(path) ? filesBelow(path, () => true) : [path]) {
      // What cannot be read here, the browser cannot read either. A pipe would never end.
      if (!(await stat(file).catch(() => undefined))?.isFile()) continue;
      const opening = await buffer(createReadStream(file, { end: LONGEST_OPENING - 1 })).catch(() => undefined);
      if (opening) this.#remember(basename(file), opening);
    }
  }

  addContent(name: string, base64: string): void {
    this.#remember(name, Buffer.from(base64.slice(0, (LONGEST_OPENING / 3) * 4), "base64"));
  }

  #remember(name: string, opening: Buffer): void {
    if (opening.length < SHORTEST_OPENING) return;
    const inBase64 = opening.toString("base64", 0, opening.length - (opening.length % 3));
    // Files from one template open alike. The one that was offered last is the one that a page is about to send.
    this.#files.set(inBase64, {
      name,
      spellings: [opening, inBase64, JSON.stringify(opening.toString()).slice(1, -2)],
    });
  }

  /** The evidence of a body, with a `file` field for each file in it that no form declares. */
  declare(evidence: BodyEvidence, bytes: Buffer): BodyEvidence {
    const { fields = [] } = evidence;
    if (fields.some(({ type }) => type === "file")) return evidence;
    const found = [...this.#files.values()]
      .filter(({ spellings }) => spellings.some((spelling) => bytes.includes(spelling)))
      .map(({ name }) => ({ name: "file", type: "file", value: name }));
    return found.length ? { ...evidence, fields: [...fields, ...found] } : evidence;
  }
}
