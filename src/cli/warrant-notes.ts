import { warrantNotes } from "../formats/logged-warrants.ts";
import type { Run } from "../formats/run.ts";
import { note } from "./terminal.ts";

/** Says why a run's warrant allows less than it might, such as that its reader failed. */
export function noteWarrants({ events }: Run, source?: string): void {
  for (const text of warrantNotes(events)) note(`note: ${source ? `${source}: ` : ""}${text}`);
}
