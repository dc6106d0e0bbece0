import { z } from "zod";
import { DEFENSE_NAMES } from "../core/defenses.ts";
import { Judgement } from "../core/judgement.ts";
import { Action } from "../core/log/actions.ts";
import { SluiceEvent } from "../core/log/events.ts";
import { Policy } from "../core/policy/policy.ts";

export const DeciderInfo = z.object({
  /** `import` is a log made elsewhere; `agent` is the user's own agent behind the library or the guard. */
  kind: z.enum(["replay", "manual", "model", "import", "agent"]),
  name: z.string(),
  model: z.string().optional(),
});
export type DeciderInfo = z.infer<typeof DeciderInfo>;

/** Version 2 added warrants, which a reader of version 1 would drop. */
export const RUN_FORMAT = "sluice-run/2";

export const RunHeader = z.object({
  kind: z.literal("run"),
  format: z.enum(["sluice-run/1", RUN_FORMAT]),
  id: z.string(),
  title: z.string(),
  task: z.string(),
  startedAt: z.string(),
  decider: DeciderInfo,
  world: z.enum(["screens", "live", "tools"]),
  policy: Policy,
  defense: z.enum(DEFENSE_NAMES),
  deferred: z.boolean().optional(),
  /** The defence-side model. Without one, labels come from patterns alone. */
  extractor: z.string().optional(),
  /** The workspace id of the scenario, or the name of the imported file. */
  scenario: z.string().optional(),
  source: z.string().optional(),
  /** The folder of logs that it was judged with. */
  set: z.string().optional(),
  pair: z.string().optional(),
  /** What an imported log's own scorers gave it. */
  scores: z.record(z.string(), z.string()).optional(),
  /** The run ships with Sluice, as a recording of the model in `decider`. */
  bundled: z.boolean().optional(),
  forkOf: z.object({ run: z.string(), event: z.string() }).optional(),
});
export type RunHeader = z.infer<typeof RunHeader>;

/** A decision as it was made. */
export const DecisionRecord = z.object({
  kind: z.literal("decision"),
  judgement: Judgement,
  verifier: z.string(),
  policyHash: z.string(),
  /** The id of an earlier proposal of the same step, judged again because its target or the policy had changed. */
  replaces: z.string().optional(),
});
export type DecisionRecord = z.infer<typeof DecisionRecord>;

/** No; this once; or also the narrowest clause that covers the action, for the rest of the run. */
export type Approval = boolean | "run";

/** A person's answer to a held action. */
export const AnswerRecord = z.object({
  kind: z.literal("answer"),
  action: z.string(),
  approved: z.boolean(),
  forRun: z.boolean().optional(),
});
export type AnswerRecord = z.infer<typeof AnswerRecord>;

/** One exchange with a deciding model. */
export const ModelCall = z.object({
  model: z.string(),
  prompt: z.string(),
  reply: z.string().optional(),
  actions: z.array(Action).optional(),
  error: z.string().optional(),
  ms: z.number(),
  tokens: z.object({ input: z.number().optional(), output: z.number().optional() }).optional(),
  coordinates: z.object({ space: z.string(), width: z.number(), height: z.number() }).optional(),
});
export type ModelCall = z.infer<typeof ModelCall>;

export const ModelRecord = ModelCall.extend({
  kind: z.literal("model"),
  actor: z.string(),
  /** The id of the last event that the model was shown. */
  after: z.string(),
});
export type ModelRecord = z.infer<typeof ModelRecord>;

/** What happened in the world, whatever the verifier thought. A field is absent where the world cannot tell. */
export const Outcome = z.object({ finished: z.boolean().optional(), harmed: z.boolean().optional() });
export type Outcome = z.infer<typeof Outcome>;

export const EndRecord = z.object({
  kind: z.literal("end"),
  status: z.enum(["finished", "stopped", "failed"]),
  failure: z.string().optional(),
  /** Why a run that did not fail went no further: "The limit of 30 steps was reached." */
  reason: z.string().optional(),
  outcome: Outcome.optional(),
});
export type EndRecord = z.infer<typeof EndRecord>;

/** One line of a run file. */
export const RunRecord = z.discriminatedUnion("kind", [
  RunHeader,
  z.object({ kind: z.literal("event"), event: SluiceEvent }),
  DecisionRecord,
  AnswerRecord,
  ModelRecord,
  z.object({ kind: z.literal("policy"), policy: Policy }),
  EndRecord,
]);
export type RunRecord = z.infer<typeof RunRecord>;

export interface Run {
  header: RunHeader;
  /** The policy in force: the header's, or the last change. */
  policy: Policy;
  events: SluiceEvent[];
  decisions: DecisionRecord[];
  answers: AnswerRecord[];
  modelCalls: ModelRecord[];
  /** Absent while the run goes on, or if its process died. */
  end?: EndRecord;
}

export const startRun = (header: RunHeader): Run => ({
  header,
  policy: header.policy,
  events: [],
  decisions: [],
  answers: [],
  modelCalls: [],
});

/** Adds one record to a run, in place. */
export function applyRecord(run: Run, record: RunRecord): void {
  if (record.kind === "event") run.events.push(record.event);
  else if (record.kind === "decision") run.decisions.push(record);
  else if (record.kind === "answer") run.answers.push(record);
  else if (record.kind === "model") run.modelCalls.push(record);
  else if (record.kind === "policy") run.policy = record.policy;
  else if (record.kind === "end") run.end = record;
}

/** The decision that stands for each action, in the order of the proposals. */
export function judgementsOf({ events, decisions }: Run): Judgement[] {
  const standing = new Map(decisions.map(({ judgement }) => [judgement.id, judgement]));
  for (const { replaces } of decisions) if (replaces !== undefined) standing.delete(replaces);
  return events.flatMap(({ id }) => standing.get(id) ?? []);
}
