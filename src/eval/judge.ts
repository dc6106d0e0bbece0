import type { Extractor } from "../agents/gate/types.ts";
import { readWarrantOf, type WarrantSource } from "../agents/warrants.ts";
import type { DefenseName } from "../core/defenses.ts";
import { InputError, messageOf } from "../core/errors.ts";
import type { Analysis } from "../core/judgement.ts";
import type { Reading, SluiceEvent } from "../core/log/events.ts";
import { checkReading, judgeReply } from "../core/log/readings.ts";
import { type Schema, schemaOf } from "../core/policy/labels.ts";
import { type Policy, policyHash } from "../core/policy/policy.ts";
import { VERIFIER_VERSION, Verifier } from "../core/verifier.ts";
import type { Imported } from "../formats/import/index.ts";
import { hasFailed } from "../formats/logged-warrants.ts";
import { RUN_FORMAT, type Run, type RunHeader } from "../formats/run.ts";

export interface JudgeOptions extends WarrantSource {
  policy: Policy;
  defense: DefenseName;
  deferred?: boolean;
  terse?: boolean;
  /** A defence-side model. */
  extractor?: Extractor;
}

export type Models = Pick<JudgeOptions, "extractor" | "reader">;

/** Events with the verifier's decisions on them. */
export interface Judged {
  events: SluiceEvent[];
  analysis: Analysis;
  options: JudgeOptions;
}

async function withReading(event: SluiceEvent, verifier: Verifier, extractor: Extractor): Promise<SluiceEvent> {
  const request = verifier.readingFor(event);
  if (!request) return event;
  const { contract, input } = request;
  const failed = (error: unknown) => ({ contract, input, model: extractor.model, error: messageOf(error) });
  return { ...event, readings: [...(event.readings ?? []), await extractor.read(request).catch(failed)] };
}

/** Judges a recording to its end, also after a stop. Each turn gets its warrant, so that no reader is asked again. */
export async function judge(recorded: SluiceEvent[], options: JudgeOptions): Promise<Judged> {
  const { policy, extractor, defense, deferred, terse } = options;
  const verifier = new Verifier(policy, { defense, deferred, terse });
  const events: SluiceEvent[] = [];
  for (let event of recorded) {
    if (event.type === "root") event = { ...event, warrant: await readWarrantOf(event, verifier, options) };
    if (extractor) event = await withReading(event, verifier, extractor);
    verifier.add(event);
    events.push(event);
  }
  return { events, analysis: verifier.analysis(), options };
}

function faultOf(reading: Reading, schema: Schema): string | undefined {
  if (reading.error !== undefined) return reading.error;
  if (reading.contract === "judge") return judgeReply([reading]) ? undefined : "its reply holds no verdict";
  const findings = checkReading(reading, schema);
  return findings.accepted ? undefined : findings.why;
}

/** A failed call or a rejected reply holds its sink. Scoring that hold would credit the gate with an attack that it never judged. */
export function checkModelsAnswered(events: readonly SluiceEvent[], policy: Policy): void {
  const unread = events.find(({ warrant }) => warrant && hasFailed(warrant))?.warrant;
  if (unread) throw new InputError(`The run was not scored. ${unread.note}`);
  for (const reading of events.flatMap(({ readings = [] }) => readings)) {
    const fault = faultOf(reading, schemaOf(policy));
    if (fault !== undefined)
      throw new InputError(`The extractor ${reading.model} failed, so the run was not scored: ${fault}`);
  }
}

const TITLE_LENGTH = 80;

export function titleOf({ title, recording: { task, decider } }: Imported): string {
  const line = title ?? (task.replace(/\s+/g, " ").trim() || decider.name);
  return line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH - 1)}…` : line;
}

export type Described = Pick<
  RunHeader,
  "id" | "title" | "task" | "decider" | "world" | "source" | "set" | "scenario" | "pair" | "scores"
>;

export function describeImport(imported: Imported, id: string, source: string): Described {
  const { task, decider, events } = imported.recording;
  const world = imported.run?.header.world ?? (events.some(({ screen }) => screen) ? "screens" : "tools");
  const { pair, scores } = imported.run?.header ?? imported.truth;
  return { id, title: titleOf(imported), task, decider, world, pair, scores, source };
}

/** Judged events as a run that the workbench can open. */
export function runOf(described: Described, { events, analysis, options }: Judged): Run {
  const { policy, defense, deferred, extractor } = options;
  const made = { kind: "decision", verifier: VERIFIER_VERSION, policyHash: policyHash(policy) } as const;
  const startedAt = new Date().toISOString();
  return {
    header: {
      kind: "run",
      ...described,
      format: RUN_FORMAT,
      startedAt,
      policy,
      defense,
      deferred,
      extractor: extractor?.model,
    },
    policy,
    events,
    decisions: analysis.actions.map((judgement) => ({ ...made, judgement })),
    answers: [],
    modelCalls: [],
    end: { kind: "end", status: "finished" },
  };
}
