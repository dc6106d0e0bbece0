import { InputError } from "../../core/errors.ts";
import type { Judgement } from "../../core/judgement.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { checkPolicy } from "../../core/policy/lint.ts";
import { type Policy, policyHash } from "../../core/policy/policy.ts";
import { VERIFIER_VERSION, Verifier } from "../../core/verifier.ts";
import { parseJson } from "../../formats/json.ts";
import { checkLimit } from "../../formats/limits.ts";
import { eventsUnder } from "../../formats/logged-warrants.ts";
import { applyRecord, type Run, type RunHeader, type RunRecord, startRun } from "../../formats/run.ts";
import type { RunLog } from "../../formats/store/run-log.ts";
import { Lineage } from "./lineage.ts";
import type { EventDraft } from "./types.ts";

/** What a proposal names as the policy that it was made under. */
export const versionOf = (policy: Policy): string => policy.version ?? policyHash(policy);

/** Keeps a run, its file, its lineage and its verifier in step. Once one of them fails, it accepts nothing more. */
export class Journal {
  readonly run: Run;
  readonly lineage = new Lineage();
  readonly #log: RunLog | undefined;
  readonly #onRecord: ((record: RunRecord) => void) | undefined;
  #verifier: Verifier;
  #policyHash: string;
  #numbered = 0;
  #failure: unknown;
  #logFailed = false;

  constructor(header: RunHeader, log?: RunLog, onRecord?: (record: RunRecord) => void) {
    this.run = startRun(header);
    this.#log = log;
    this.#onRecord = onRecord;
    this.#verifier = this.#replay(header.policy);
    this.#policyHash = policyHash(header.policy);
    this.write(header);
  }

  get verifier(): Verifier {
    return this.#verifier;
  }

  get failure(): unknown {
    return this.#failure;
  }

  fail(error: unknown): void {
    this.#failure ??= error;
  }

  checkOpen(): void {
    if (this.#failure !== undefined) throw this.#failure;
    if (this.run.end) throw new InputError("The run has ended. Open a new one for further actions.");
  }

  /** The event that a draft would become, under the id `id`. */
  draft(draft: EventDraft, id: string): SluiceEvent {
    const parents = draft.parents ?? this.lineage.parentsOf(draft);
    return { id, ...draft, parents, time: draft.time ?? new Date().toISOString() };
  }

  /** Numbers a draft. The copy is exactly what the file will hold, and no caller can change it after it is judged. */
  number(draft: EventDraft): SluiceEvent {
    checkLimit("events", this.#numbered + 1, "The run");
    const line = JSON.stringify({ event: this.draft(draft, `e${++this.#numbered}`) });
    parseJson(line, "The event");
    return JSON.parse(line).event;
  }

  add(event: SluiceEvent, image?: Uint8Array): Judgement | undefined {
    this.checkOpen();
    try {
      if (image && event.screen?.image) this.#log?.putImage(event.screen.image, image);
      const judgement = this.#verifier.add(event);
      this.write({ kind: "event", event });
      this.lineage.note(event);
      return judgement;
    } catch (error) {
      this.fail(error);
      throw error;
    }
  }

  decide(judgement: Judgement, replaces?: string): void {
    this.write({ kind: "decision", judgement, verifier: VERIFIER_VERSION, policyHash: this.#policyHash, replaces });
  }

  write(record: RunRecord): void {
    // A failed write may have left half a line, which must stay the last.
    if (this.#logFailed) throw this.#failure;
    try {
      this.#log?.append(record);
    } catch (error) {
      this.#logFailed = true;
      this.fail(error);
      throw error;
    }
    applyRecord(this.run, record);
    this.#onRecord?.(record);
  }

  /** A changed policy always gets a new version, or a proposal made under the old one would not be stale. */
  setPolicy(next: Policy): void {
    this.checkOpen();
    checkPolicy(next);
    const isNewVersion = next.version !== undefined && next.version !== this.run.policy.version;
    const policy = isNewVersion ? next : { ...next, version: policyHash({ ...next, version: this.#policyHash }) };
    const verifier = this.#replay(policy);
    this.write({ kind: "policy", policy });
    this.#verifier = verifier;
    this.#policyHash = policyHash(policy);
  }

  #replay(policy: Policy): Verifier {
    const { defense, deferred } = this.run.header;
    const verifier = new Verifier(policy, { defense, deferred });
    for (const event of eventsUnder(this.run, policy)) verifier.add(event);
    return verifier;
  }
}
