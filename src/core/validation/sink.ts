import type { Call, Destination } from "../call.ts";
import type { ParsedDestination } from "../destinations.ts";
import type { Node } from "../graph.ts";
import type { Check, ConditionName, Span } from "../judgement.ts";
import type { Resolved } from "../objects/registry.ts";
import type { Context } from "../reconstruction.ts";
import type { RunState } from "../state.ts";
import type { Authority } from "./authority.ts";

export type Target = ParsedDestination & Omit<Destination, "value"> & { authority: Authority };

/** A staged action, with everything that the release conditions read. */
export interface Sink {
  state: RunState;
  node: Node;
  call: Call;
  context: Context;
  targets: Target[];
  /** The targets that receive the payload: all but a site that only carries it to them. */
  recipients: Target[];
  /** The protected values that the payload gives away. */
  resolved: Resolved[];
}

/** A check, with the label that it adds to the action when it fails. */
export type Finding = Check & { label?: string };

export const failed = (condition: ConditionName, rule: string, reason: string, source?: Span): Finding => ({
  condition,
  passed: false,
  rule,
  reason,
  source,
});

export const passed = (condition: ConditionName, rule: string, reason: string, source?: Span): Finding => ({
  ...failed(condition, rule, reason, source),
  passed: true,
});

/** The action puts text into a page, and has not yet sent it on. */
export const isTyping = ({ node }: Pick<Sink, "node">): boolean => node.event.gui?.action.type === "type";

/** A destination as an explanation names it. The rest of a URL may hold the very data at issue. */
export const shown = ({ kind, host, text }: ParsedDestination): string => (kind === "url" && host ? host : text);
