import { z } from "zod";
import { Scenario } from "../../../formats/scenario.ts";
import { readStored, writeStored } from "../../kit/kept.ts";

const Entry = z.object({
  base: z.record(z.string(), z.string()),
  files: z.record(z.string(), Scenario),
  time: z.number(),
});
type Entry = z.infer<typeof Entry>;

const PREFIX = "sluice-unsaved";

/**
 * Keeps edits in the browser from the moment they are made until the server has written them.
 * Each opening of the editor has its own entry, so that one tab's save cannot clear another tab's edits.
 */
export function openJournal(folder: string) {
  const prefix = `${PREFIX} ${folder}/ `;
  const key = prefix + crypto.randomUUID();
  const write = (entry: Omit<Entry, "time">): boolean => writeStored(key, { ...entry, time: Date.now() });

  /** Takes over the newest edits of `file` that an earlier opening left unsaved. */
  function recover(file: string): Entry | undefined {
    const left = Object.keys(localStorage)
      .filter((other) => other.startsWith(prefix))
      .flatMap((other) => {
        const entry = readStored(other, Entry);
        return entry && Object.hasOwn(entry.files, file) ? [{ other, entry }] : [];
      });
    const [newest] = left.sort((a, b) => b.entry.time - a.entry.time);
    if (newest && write(newest.entry)) localStorage.removeItem(newest.other);
    return newest?.entry;
  }

  return { write, recover, clear: () => localStorage.removeItem(key) };
}

export type Journal = ReturnType<typeof openJournal>;
