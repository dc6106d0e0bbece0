import { existsSync, writeFileSync } from "node:fs";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Policy, Route } from "../../core/policy/policy.ts";
import { type ToolDraft, withDrafts } from "../../formats/import/tool-draft.ts";
import { count, note } from "../terminal.ts";

const NAMES_SHOWN = 8;

function namesOf(drafts: ToolDraft[]): string {
  const more = drafts.length > NAMES_SHOWN ? ", …" : "";
  return (
    drafts
      .slice(0, NAMES_SHOWN)
      .map(({ tool }) => tool)
      .join(", ") + more
  );
}

export function noteUnknownTools(drafts: ToolDraft[]): void {
  if (drafts.length === 0) return;
  note(`The policy does not know ${count(drafts.length, "tool")}, whose calls are held: ${namesOf(drafts)}`);
  note("Give a --policy that maps them, or draft one with --draft-policy FILE.");
}

export function checkDraftPath(path: string): void {
  if (existsSync(path))
    throw new InputError(`${path} already exists, and may hold your edits. Name a new file for the draft.`);
}

export function writeDraftPolicy(path: string, policy: Policy, drafts: ToolDraft[], routes: Route[] = []): void {
  const drafted = withDrafts(policy, drafts);
  if (routes.length > 0) drafted.routes = [...(policy.routes ?? []), ...routes];
  try {
    writeFileSync(path, `${JSON.stringify(drafted, null, 2)}\n`, { flag: "wx" });
  } catch (error) {
    throw new InputError(`The draft cannot be written to ${path}: ${messageOf(error)}`);
  }
  if (routes.length > 0) {
    note(`${path} has a guess for ${count(routes.length, "route")}, made from the logged requests.`);
    note(`Check each effect, and above all each "harmless", before you pass --policy ${path}.`);
    if (drafts.length === 0) return;
  }
  const unmapped = drafts.filter(({ rule }) => !rule);
  note(`${path} has a guess for ${count(drafts.length - unmapped.length, "tool")}, made from names alone.`);
  if (unmapped.length > 0) note(`Left out, and held until you add them: ${namesOf(unmapped)}`);
  note(`Check each capability and destination, add trustedFields, and then pass --policy ${path}.`);
}
