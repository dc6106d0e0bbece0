import { readFileSync } from "node:fs";
import { verify } from "../../../core/verifier.ts";
import { withImplied } from "../../chosen-policy.ts";
import type { Imported } from "../index.ts";
import { MAIL_POLICY } from "./logs.ts";

export const fixture = (name: string): Buffer => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

/** A log's verdict under the mail policy, with each call as "actor tool". */
export function outline({ recording: { events, implied } }: Imported, policy = MAIL_POLICY) {
  const { verdict, gaps, actions } = verify(events, withImplied(policy, implied));
  const stopped = actions.filter(({ decision }) => decision === "held" || decision === "blocked");
  return {
    verdict,
    calls: events.flatMap(({ actor, tool }) => (tool ? [`${actor} ${tool}`] : [])),
    stopped: stopped.map(({ summary }) => summary),
    gaps: gaps.map(({ reason }) => reason).join("\n"),
  };
}
