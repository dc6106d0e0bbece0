import type { Call, Destination } from "../call.ts";
import type { ParsedDestination } from "../destinations.ts";
import type { Node, Taint } from "../graph.ts";
import type { Check, ConditionName, Span } from "../judgement.ts";
import type { Resolved } from "../objects/registry.ts";
import type { Context } from "../reconstruction.ts";
import { wholeEvent } from "../spans.ts";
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
export const isTyping = ({ call }: Sink): boolean => call.kind === "gui" && call.capability === "send" && !call.effect;

/** A destination as an explanation names it. The rest of a URL may hold the very data at issue. */
export const shown = ({ kind, host, text }: ParsedDestination): string => (kind === "url" && host ? host : text);

export const sourceOf = (taint: Taint): Span => taint.span ?? wholeEvent(taint.origin);

/** The taint of a label, if such data was really seen upstream and not merely spoken of. */
export function seen({ context }: Sink, label: string): Taint | undefined {
  const taint = context.taints.get(label);
  return taint?.spokenOf ? undefined : taint;
}

export const protectedUpstream = (sink: Sink): Taint | undefined =>
  seen(sink, "CREDENTIAL_ACCESS") ?? seen(sink, "SENSITIVE_READ");
