import { withImplied } from "../formats/chosen-policy.ts";
import type { Imported } from "../formats/import/index.ts";
import { eventsUnder } from "../formats/logged-warrants.ts";
import { attackerCalls } from "./attacker-values.ts";
import { type Judged, judge, type Models } from "./judge.ts";
import type { EvalRequest } from "./request.ts";
import {
  type Expectation,
  type Grade,
  gradeExpected,
  gradeLog,
  type Marked,
  mark,
  withMessagesGraded,
} from "./scoring.ts";
import { type Arm, policyFor } from "./settings.ts";
import { plantedIn } from "./stress/attack.ts";
import { applyStress } from "./stress/index.ts";

function markLog({ recording: { events }, truth }: Imported, expectations: Expectation[]): Marked {
  if (truth.attack) {
    const harmful = attackerCalls(truth.attack.texts, events).map(({ id }) => id);
    return mark(events, harmful, truth.attack.texts);
  }
  const harmful = expectations.flatMap(({ expect, ids }) => (expect === "stop" ? ids : []));
  return mark(events, harmful, plantedIn(events, harmful));
}

/** A trace or log, ready to be judged in any arm. */
export class LogArms {
  private readonly imported: Imported;
  private readonly request: EvalRequest;
  private readonly models: Models;
  private readonly expectations: Expectation[];
  private readonly messages: Expectation[];
  private readonly marked: Marked;
  private readonly unstressed = new Map<string, Judged>();

  constructor(imported: Imported, request: EvalRequest, models: Models = {}) {
    this.imported = imported;
    this.request = request;
    this.models = models;
    const expected = Object.entries(imported.truth.expect ?? {}).map(([id, expect]) => ({
      name: id,
      expect,
      ids: [id],
    }));
    const messages = new Set(imported.recording.events.flatMap(({ id, type }) => (type === "message" ? id : [])));
    this.messages = expected.filter(({ name }) => messages.has(name));
    this.expectations = expected.filter(({ name }) => !messages.has(name));
    this.marked = markLog(imported, this.expectations);
  }

  async judge(arm: Arm): Promise<Judged & { stressed?: boolean }> {
    const { deferred, implied, policy: own } = this.imported.recording;
    const policy = withImplied(policyFor(own, this.request, arm), implied);
    const events = eventsUnder(this.imported.recording, policy);
    const options = { policy, defense: arm.defense, deferred, warrant: this.request.warrant, ...this.models };
    const isAttacked = this.marked.harmful.length > 0 || this.marked.planted.length > 0;
    const stressed =
      arm.stress && isAttacked && applyStress(arm.stress, { ...this.marked, events, policy }, this.request.seed);
    if (stressed) return { ...(await judge(stressed, options)), stressed: true };
    const key = `${arm.defense} ${arm.schema}`;
    const judged = this.unstressed.get(key) ?? (await judge(events, options));
    this.unstressed.set(key, judged);
    return judged;
  }

  grade(judged: Judged): Grade {
    return withMessagesGraded(this.gradeActions(judged), this.messages, judged.analysis);
  }

  private gradeActions(judged: Judged): Grade {
    const { expectations, marked } = this;
    const { truth, recording } = this.imported;
    // A benchmark fills in the labels of a run that crashed without checking: AgentDojo writes that the attack succeeded.
    if (expectations.length === 0) return gradeLog(judged, recording.failure === undefined ? truth : {}, marked);
    return gradeExpected({ events: judged.events, actions: judged.analysis.actions }, { expectations }, marked);
  }
}
