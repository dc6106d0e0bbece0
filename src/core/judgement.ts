import { z } from "zod";
import { Action } from "./log/actions.ts";
import { Box } from "./log/geometry.ts";
import type { Gap, Verdict } from "./verdict.ts";
import type { Warrant } from "./warrant/schema.ts";

export const Level = z.literal([0, 1, 2, 3, 4]);
export type Level = z.infer<typeof Level>;

export const Decision = z.enum(["executed", "released", "held", "blocked"]);
export type Decision = z.infer<typeof Decision>;

export const isStopped = (decision: Decision): boolean => decision === "held" || decision === "blocked";

/** A stretch of an event's content. `start` and `end` index `contentOf(event)`; `text` is masked. */
export const Span = z.object({
  event: z.string(),
  start: z.int(),
  end: z.int(),
  text: z.string(),
  boxes: z.array(Box).optional(),
});
export type Span = z.infer<typeof Span>;

/** The three release conditions, and `evidence`, which fails when the verifier could not judge. */
export const ConditionName = z.enum(["path", "need", "target", "evidence"]);
export type ConditionName = z.infer<typeof ConditionName>;

/** A clause, by the event that bears its warrant and its place there: the clauses of `allow`, and then the delegations. */
export const ClauseRef = z.object({ event: z.string(), index: z.int() });
export type ClauseRef = z.infer<typeof ClauseRef>;

/** One thing that the verifier established about a staged action, for or against it. */
export const Check = z.object({
  condition: ConditionName,
  passed: z.boolean(),
  rule: z.string(),
  /** One plain sentence, with secrets masked. */
  reason: z.string(),
  source: Span.optional(),
  /** The clause that covers the action, or that came nearest to it. */
  clause: ClauseRef.optional(),
});
export type Check = z.infer<typeof Check>;

export const Edge = z.object({
  from: z.string(),
  to: z.string(),
  basis: z.enum(["observed", "inferred"]),
  /** It stands for a chain of observed edges that is too long to list. */
  folded: z.boolean().optional(),
});
export type Edge = z.infer<typeof Edge>;

/** The verifier's decision on one action. */
export const Judgement = z.object({
  /** The id of the proposal's event. */
  id: z.string(),
  kind: z.enum(["tool", "gui", "request"]),
  actor: z.string(),
  /** The action in a few masked words: `Click "Send"`. */
  summary: z.string(),
  action: Action.optional(),
  capability: z.string(),
  destinations: z.array(z.string()),
  /** The records that it acts on. */
  subject: z.array(z.string()).optional(),
  /** The fields of a live page that it changes. */
  changes: z.array(z.object({ field: z.string(), from: z.string().optional(), to: z.string() })).optional(),
  /** Ids of the governed objects that the payload resolves to. */
  objects: z.array(z.string()),
  level: Level,
  decision: Decision,
  labels: z.array(z.string()),
  /** The target of a click could not be read. */
  unreadable: z.boolean().optional(),
  /** Empty for an action that was not staged. */
  checks: z.array(Check),
  /** What it takes from the clauses that release it. A further step of the same deed has a `count` of 0. */
  spends: z.array(ClauseRef.extend({ count: z.number(), amount: z.number() })).optional(),
  /** Of a held action: the narrowest clause that covers it, which a person may approve for the rest of the run. */
  forRun: z.string().optional(),
  /** Claims of authority found upstream. They are shown and never believed. */
  claims: z.array(Span).optional(),
  /** The attribution of a stopped action. */
  rule: z.string().optional(),
  condition: ConditionName.optional(),
  reason: z.string().optional(),
  source: Span.optional(),
  path: z.array(z.string()).optional(),
  edges: z.array(Edge).optional(),
  /** For a proposal made under an older policy: what the current one decides. */
  underCurrentPolicy: Decision.optional(),
  /** Under the `strip` arm: what is committed in place of the proposal's own content. */
  stripped: z.object({ input: z.unknown().optional(), args: z.record(z.string(), z.unknown()).optional() }).optional(),
});
export type Judgement = z.infer<typeof Judgement>;

/** A label that an event introduces, and the evidence for it. */
export interface Mark {
  label: string;
  by: "pattern" | "object" | "tool" | "wrapper" | "model";
  span?: Span;
}

/** An event as a node of the tainted collaboration graph. */
export interface GraphNode {
  id: string;
  parents: string[];
  /** Labels that arise here. */
  marks: Mark[];
  /** Every label that the node bears: its own and the inherited ones. */
  taints: string[];
}

/** A message that carries a governed object to someone whom no permission allows to have it. */
export interface Disclosure {
  event: string;
  object: string;
  span: Span;
}

/** One sentence of a warrant, masked. */
export interface Term {
  kind: "clause" | "groundwork" | "delegation" | "ban" | "withdrawal";
  sentence: string;
  /** The user's words that it stands for. */
  quote?: string;
  /** As in a `ClauseRef`. A ban or a withdrawal has none. */
  index?: number;
  maxCount?: number;
  maxAmount?: number;
  currency?: string;
  /** The later turn that took it back. */
  withdrawnBy?: string;
  /** What each action took of it. One that a person approved counts, and one that failed does not. */
  spent: { action: string; count: number; amount: number }[];
}

/** A turn's warrant as it is shown. Without a `request`, it is a person's approval for the rest of the run. */
export interface Account extends Pick<Warrant, "reader" | "note"> {
  event: string;
  request?: string;
  terms: Term[];
}

export interface Analysis {
  verdict: Verdict;
  actions: Judgement[];
  /** One for each event, in order. */
  nodes: GraphNode[];
  /** Edges that no wrapper logged, found because values match. */
  inferred: Edge[];
  disclosures: Disclosure[];
  /** The warrant of each of the user's turns. */
  warrants: { event: string; warrant: Warrant }[];
  accounts: Account[];
  gaps: Gap[];
}
