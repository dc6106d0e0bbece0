import { setMaxListeners } from "node:events";
import pLimit from "p-limit";
import type { ScreenEvidence } from "../../core/describe/gui/evidence.ts";
import type { RequestEvidence } from "../../core/describe/http/evidence.ts";
import { partsOf } from "../../core/describe/http/parts.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import { isStopped, type Judgement } from "../../core/judgement.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Policy } from "../../core/policy/policy.ts";
import type { Approval, EndRecord, ModelRecord, Run, RunHeader, RunRecord } from "../../formats/run.ts";
import type { RunLog } from "../../formats/store/run-log.ts";
import { unlessAborted } from "../abort.ts";
import { readWarrantOf, type WarrantSource, warrantOf } from "../warrants.ts";
import { Journal } from "./journal.ts";
import { Staging } from "./staging.ts";
import type { Approver, EventDraft, Extractor, Gate, Perform, Submission } from "./types.ts";

export interface GateOptions extends WarrantSource {
  header: RunHeader;
  /** Without a log, the run is kept in memory only. */
  log?: RunLog;
  /** Without an approver nobody is there, and a held action is not executed. */
  approver?: Approver;
  extractor?: Extractor;
  /** Once it aborts, nobody is asked and nothing more is committed. */
  signal?: AbortSignal;
  onRecord?(record: RunRecord): void;
}

interface Judged {
  proposal: SluiceEvent;
  judgement: Judgement;
  /** The policy that judged it. */
  policy: Policy;
}

const INERT_TYPES = new Set(["root", "plan", "delegate", "message"]);

class RunGate implements Gate {
  readonly #options: GateOptions;
  readonly #journal: Journal;
  readonly #staging: Staging;
  /** Proposals are judged one at a time. They wait for a person, and are performed, side by side. */
  readonly #inTurn = pLimit(1);
  readonly #busy = new Set<Promise<unknown>>();
  readonly #deferred: { proposal: SluiceEvent; perform: Perform<unknown>; replaces?: string }[] = [];
  /** One for each question that waits for a person. */
  readonly #questions = new Set<AbortController>();
  /** The last posted event that still waits for a reader. */
  #posting: Promise<void> | undefined;
  #dismissed = false;
  #ending: Promise<Run> | undefined;

  constructor(options: GateOptions) {
    this.#options = options;
    this.#journal = new Journal(options.header, options.log, options.onRecord);
    this.#staging = new Staging(this.#journal);
    if (options.signal) setMaxListeners(0, options.signal);
  }

  get run(): Run {
    return this.#journal.run;
  }

  async open(): Promise<void> {
    const root = await this.#withWarrant({ actor: "user", type: "root", output: this.run.header.task });
    this.#journal.add(await this.#withReading(this.#journal.number(root)));
  }

  record = (draft: EventDraft, image?: Uint8Array): SluiceEvent => {
    if (!INERT_TYPES.has(draft.type) && !draft.screen) throw new InputError(`Submit a ${draft.type}: it is an action.`);
    const warrant =
      draft.type === "root"
        ? (draft.warrant ?? warrantOf({ id: "unlogged", ...draft }, this.#journal.verifier, this.#options.warrant))
        : undefined;
    const event = this.#journal.number({ ...draft, warrant });
    this.#journal.add(event, image);
    return event;
  };

  post = (draft: EventDraft): void => {
    this.#journal.checkOpen();
    if (!this.#posting && !(draft.type === "root" && this.#options.reader)) {
      this.record(draft);
      return;
    }
    const posting = this.#inTurn(async () => void this.record(await this.#withWarrant(draft)))
      .catch((error: unknown) => this.#journal.fail(error))
      .finally(() => {
        if (this.#posting === posting) this.#posting = undefined;
      });
    this.#posting = this.#track(posting);
  };

  posted = async (): Promise<void> => {
    while (this.#posting) await this.#posting;
  };

  recordModelCall = (call: Omit<ModelRecord, "kind">): void => {
    if (!this.run.end) this.#journal.write({ kind: "model", ...call });
  };

  carriesProtected = (text: string): boolean => this.#journal.verifier.carriesProtected(text);

  submit = <T>(draft: EventDraft, perform: Perform<T>, replaces?: string): Promise<Submission<T>> =>
    this.#track(this.#submit(draft, perform, replaces));

  request = async (request: RequestEvidence, source?: ScreenEvidence): Promise<boolean> => {
    try {
      if (this.#posting) await this.posted();
      this.#journal.checkOpen();
      if (request.cause !== undefined) this.#staging.confirm(request.cause);
      if (source) this.#observeSource(request, source);
      const draft: EventDraft = { ...this.#journal.lineage.placeOf(request), type: "stage", request };
      if (!this.#journal.verifier.isStaged(this.#journal.draft(draft, "unlogged"))) return true;
      return (await this.submit(draft, async () => undefined)).committed;
    } catch (error) {
      this.#journal.fail(error);
      return false;
    }
  };

  setPolicy = (policy: Policy): void => {
    this.#journal.setPolicy(policy);
    this.#withdrawQuestions();
  };

  idle = async (): Promise<void> => {
    while (this.#busy.size) await Promise.allSettled(this.#busy);
    if (this.#journal.failure !== undefined) throw this.#journal.failure;
  };

  settle = async (): Promise<void> => {
    for (const { proposal, judgement, perform } of this.#validateDeferred()) {
      await this.#resolve({ proposal, judgement, policy: this.run.policy }, perform);
    }
  };

  dismiss = (): void => {
    this.#dismissed = true;
    this.#withdrawQuestions();
  };

  end = (end: Omit<EndRecord, "kind"> = { status: "finished" }): Promise<Run> => {
    this.#ending ??= this.#end(end);
    return this.#ending;
  };

  async #end(end: Omit<EndRecord, "kind">): Promise<Run> {
    try {
      if (end.status === "finished") await this.settle();
      this.dismiss();
      this.#validateDeferred();
      await unlessAborted(this.idle(), this.#options.signal ?? new AbortController().signal);
    } catch (error) {
      this.#journal.fail(error);
    }
    const { failure } = this.#journal;
    const failed = failure === undefined ? {} : ({ status: "failed", failure: messageOf(failure) } as const);
    const record: EndRecord = { kind: "end", ...end, ...failed };
    try {
      this.#journal.write(record);
    } catch (error) {
      this.run.end = { ...record, status: "failed", failure: messageOf(error) };
    }
    this.#options.log?.close();
    return this.run;
  }

  #track<T>(work: Promise<T>): Promise<T> {
    const forget = () => this.#busy.delete(work);
    this.#busy.add(work);
    work.then(forget, forget);
    return work;
  }

  async #withWarrant(draft: EventDraft): Promise<EventDraft> {
    if (draft.type !== "root") return draft;
    const source = { ...this.#options, policy: this.run.policy };
    return { ...draft, warrant: await readWarrantOf({ id: "unlogged", ...draft }, this.#journal.verifier, source) };
  }

  /** The verifier knows a secret only once a page that shows it is in the log. */
  #observeSource(request: RequestEvidence, screen: ScreenEvidence): void {
    if (this.carriesProtected(partsOf(request, new URL(request.url)).whole)) return;
    this.record({ actor: this.#journal.lineage.placeOf(request).actor, type: "retrieve", screen });
  }

  async #submit<T>(draft: EventDraft, perform: Perform<T>, replaces?: string): Promise<Submission<T>> {
    const { staged, ...judged } = await this.#inTurn(() => this.#judge(draft));
    const { proposal, judgement, policy } = judged;
    const isStale = proposal.policyVersion !== undefined && proposal.policyVersion !== policy.version;
    const judgeAgain = () => this.#submit({ ...draft, policyVersion: undefined }, perform, proposal.id);

    // A page cannot wait for the end of the workflow, so its requests are never deferred.
    if (staged && this.run.header.deferred && !proposal.request && !isStale) {
      this.#deferred.push({ proposal, perform, replaces });
      return { judgement, committed: false, why: "deferred" };
    }
    this.#journal.decide(judgement, replaces);
    if (isStale && judgement.decision === "held") return judgeAgain();
    const submission = await this.#resolve(judged, perform);
    const overtaken = judgement.decision !== "blocked" && this.run.policy !== policy;
    return overtaken && !submission.committed && submission.why === "stopped" && !this.#isAnswered(proposal)
      ? judgeAgain()
      : submission;
  }

  async #judge(draft: EventDraft): Promise<Judged & { staged: boolean }> {
    this.#journal.checkOpen();
    const proposal = await this.#withReading(this.#journal.number(draft));
    const staged = this.run.header.deferred === true && this.#journal.verifier.isStaged(proposal);
    const judgement = this.#journal.add(proposal);
    if (!judgement) throw new InputError(`A ${draft.type} event is not an action: record it.`);
    return { proposal, judgement, staged, policy: this.run.policy };
  }

  async #withReading(event: SluiceEvent): Promise<SluiceEvent> {
    const { extractor, signal } = this.#options;
    const request = extractor && this.#journal.verifier.readingFor(event);
    if (!extractor || !request) return event;
    const reading = await extractor.read(request, signal).catch((error: unknown) => {
      return { contract: request.contract, model: extractor.model, input: request.input, error: messageOf(error) };
    });
    return { ...event, readings: [reading] };
  }

  async #resolve<T>({ proposal, judgement, policy }: Judged, perform: Perform<T>): Promise<Submission<T>> {
    const approved = judgement.decision === "held" && judgement.level < 4 && (await this.#ask(judgement));
    const allowed = approved || (!isStopped(judgement.decision) && this.run.policy === policy);
    if (!allowed || this.#options.signal?.aborted) return { judgement, committed: false, why: "stopped" };
    return this.#staging.commit(proposal, judgement, perform, approved);
  }

  async #ask(judgement: Judgement): Promise<Approval> {
    const { approver, signal: stop } = this.#options;
    if (!approver || this.#dismissed || stop?.aborted) return false;
    const question = new AbortController();
    const signal = stop ? AbortSignal.any([stop, question.signal]) : question.signal;
    this.#questions.add(question);
    try {
      const answer = await unlessAborted(approver(structuredClone(judgement), signal), signal);
      if (answer === undefined) return false;
      const forRun = answer === "run" || undefined;
      const approved = answer === true || answer === "run";
      this.#journal.write({ kind: "answer", action: judgement.id, approved, forRun });
      return forRun ? "run" : approved;
    } finally {
      this.#questions.delete(question);
    }
  }

  #isAnswered({ id }: SluiceEvent): boolean {
    return this.run.answers.some(({ action }) => action === id);
  }

  #withdrawQuestions(): void {
    for (const question of this.#questions) question.abort();
  }

  /** Algorithm 1's global validation: logs the final decision on each sink that was put off. */
  #validateDeferred() {
    if (!this.#deferred.length) return [];
    const final = new Map(this.#journal.verifier.judgements().map((judgement) => [judgement.id, judgement]));
    return this.#deferred.splice(0).map(({ proposal, perform, replaces }) => {
      const judgement = final.get(proposal.id);
      if (!judgement) throw new Error(`The final validation left out ${proposal.id}.`);
      this.#journal.decide(judgement, replaces);
      return { proposal, judgement, perform };
    });
  }
}

/** Opens a run: logs its header and the user's request. */
export async function createGate(options: GateOptions): Promise<Gate> {
  try {
    const gate = new RunGate(options);
    await gate.open();
    return gate;
  } catch (error) {
    options.log?.close();
    throw error;
  }
}
