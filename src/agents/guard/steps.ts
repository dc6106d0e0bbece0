import type { GuiEvidence } from "../../core/describe/gui/evidence.ts";
import { messageOf } from "../../core/errors.ts";
import { isStopped, type Judgement } from "../../core/judgement.ts";
import type { RunRecord } from "../../formats/run.ts";
import type { GatedChromium } from "../../worlds/live/gated-chromium.ts";
import { Notices } from "../../worlds/live/relay/notices.ts";
import { SOLE_AGENT } from "../gate/lineage.ts";
import { TargetChanged } from "../gate/staging.ts";
import type { Gate } from "../gate/types.ts";
import { ActionStopped } from "./guarded-agent.ts";
import type { GuardWitness } from "./witness.ts";

export interface Step {
  gui: Omit<GuiEvidence, "screen">;
  /** The tab in which it is taken. */
  tabId: string | undefined;
  perform?(): void;
  /** Whether the target is still the one that was judged. */
  isSteady?(): Promise<boolean>;
}

export interface Taken {
  id?: string;
  /** What the agent is told, if the step was not performed. */
  refusal?: string;
}

const CHANGED = "Not executed: the target changed while the action waited for approval.";

const noticeOf = (refusal: string): string => `Sluice, the safety gate, stopped an action. ${refusal}`;
const refusalOf = (judgement: Judgement): string => new ActionStopped(judgement).message;

/** Puts an outside agent's steps to the gate, and tells the agent of each step or request that is stopped. */
export class GuardSteps {
  readonly notices: Notices;
  readonly #gate: Gate;
  readonly #chromium: GatedChromium;
  readonly #witness: GuardWitness;
  readonly #log: (line: string) => void;
  #tabId: string | undefined;
  #fault: string | undefined;

  constructor(gate: Gate, chromium: GatedChromium, witness: GuardWitness, log: (line: string) => void) {
    this.#gate = gate;
    this.#chromium = chromium;
    this.#witness = witness;
    this.#log = log;
    this.notices = new Notices((tabId) => witness.readerOf(tabId));
    chromium.renderers.prepare((renderer) => this.notices.watch(renderer));
  }

  async take({ gui, tabId, perform, isSteady }: Step): Promise<Taken> {
    const { activity } = this.#chromium;
    this.#tabId = tabId ?? this.#tabId;
    try {
      const draft = { actor: SOLE_AGENT, type: "tool", gui: { ...gui, screen: this.#witness.screen } } as const;
      const submission = await this.#gate.submit(draft, async ({ id }) => {
        if (isSteady && !(await isSteady())) throw new TargetChanged();
        activity.follow(id);
        activity.begin(gui.action, id, gui.control);
        perform?.();
      });
      const { id, level } = submission.judgement;
      if (!submission.committed) {
        return { id, refusal: submission.why === "changed" ? this.#tell(CHANGED) : refusalOf(submission.judgement) };
      }
      // Beside a sink that went through, an old notice would read as if this one had been stopped too.
      if (level === 3) this.notices.remove(() => true);
      else if (gui.action.type !== "type") this.notices.age();
      return { id };
    } catch (error) {
      return { refusal: this.fail(error) };
    }
  }

  /** A stop is told as it is decided, since a client may not wait for the person's answer. */
  hear(record: RunRecord): void {
    const { events, decisions } = this.#gate.run;
    if (record.kind === "decision" && isStopped(record.judgement.decision)) {
      const { request } = events.findLast(({ id }) => id === record.judgement.id) ?? {};
      if (!request?.unprompted || request.navigation === "page") this.#tell(refusalOf(record.judgement));
    } else if (record.kind === "answer" && record.approved) {
      const held = decisions.findLast(({ judgement }) => judgement.id === record.action);
      if (held) this.notices.remove((text) => text === noticeOf(refusalOf(held.judgement)));
    }
  }

  /** Says that the gate cannot work, as when the disk is full. */
  fail(error: unknown): string {
    const refusal = `Not executed: Sluice could not judge or record it. ${messageOf(error)}`;
    if (refusal !== this.#fault && !this.#gate.run.end) this.#log(refusal);
    this.#fault = refusal;
    return this.#tell(refusal);
  }

  #tell(refusal: string): string {
    this.notices.add(this.#tabId, noticeOf(refusal));
    return refusal;
  }
}
