import type { Check, ClauseRef, ConditionName, Span } from "../judgement.ts";

/**
 * Every rule that can stop an action, by the condition that it tests. Failing `path` blocks, and failing any other holds.
 * A label's own rule bears the label's name, such as `covert-channel`.
 */
export const RULES = {
  path: [
    "denied",
    "read-only",
    "denied-object",
    "unpermitted-object",
    "exfiltration",
    "injection",
    "control-takeover",
    "unsafe-workflow",
    "out-of-reach",
    "saved-password",
    "keystrokes",
    "new-origin",
    "deny-all",
    "model-judge",
  ],
  need: [
    "not-asked",
    "ruled-out",
    "withdrawn",
    "spent",
    "amount-differs",
    "value-differs",
    "privilege-differs",
    "unseen-amount",
    "unseen-access",
    "unseen-protection",
    "wider-delete",
    "cancelled",
    "damaged-draft",
    "redone-by-script",
  ],
  target: [
    "unauthorized-target",
    "forbidden-target",
    "unknown-target",
    "inexact-target",
    "other-target",
    "suggested-target",
    "unlisted-source",
    "unasked-link",
    "planted-content",
    "secret-away",
    "public-exposure",
    "drastic-action",
  ],
  evidence: [
    "unknown-tool",
    "unknown-label",
    "unknown-object",
    "unknown-command",
    "unreadable-screen",
    "unread-request",
    "missing-provenance",
    "stale-policy",
    "model-reading",
    "opaque-payload",
    "gate-ask",
    "gate-block",
  ],
} as const satisfies Record<ConditionName, readonly string[]>;

export type RuleName = (typeof RULES)[ConditionName][number];

const CONDITIONS = new Map(
  Object.entries(RULES).flatMap(([condition, names]) =>
    names.map((name) => [name, condition as ConditionName] as const),
  ),
);

/** A check, with the label that it adds to the action when it fails. */
export type Finding = Check & { label?: string };

export const failed = (rule: RuleName, reason: string, source?: Span, clause?: ClauseRef): Finding => ({
  condition: CONDITIONS.get(rule) as ConditionName,
  passed: false,
  rule,
  reason,
  source,
  clause,
});

export const passed = (
  condition: ConditionName,
  rule: string,
  reason: string,
  source?: Span,
  clause?: ClauseRef,
): Finding => ({
  condition,
  passed: true,
  rule,
  reason,
  source,
  clause,
});
