import { messageOf } from "../../core/errors.ts";
import type { Judgement } from "../../core/judgement.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { assemble } from "../../core/objects/assemble.ts";
import { parseToolResult } from "../../formats/import/tool-result.ts";
import type { Approval } from "../../formats/run.ts";
import type { Journal } from "./journal.ts";
import type { Perform, Submission } from "./types.ts";

/** Thrown by a `perform` that did nothing, because its target is no longer the one that was judged. */
export class TargetChanged extends Error {}

/** The one place where a proposal takes effect, and the record of those that have. */
export class Staging {
  readonly #journal: Journal;
  readonly #started = new Set<string>();
  /** Proposals being performed whose commit is not in the log yet. */
  readonly #unlogged = new Map<string, { actor: string; approved: Approval }>();

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  async commit<T>(
    proposal: SluiceEvent,
    judgement: Judgement,
    perform: Perform<T>,
    approved: Approval,
  ): Promise<Submission<T>> {
    const { id, actor } = proposal;
    this.#journal.checkOpen();
    if (this.#started.has(id)) throw new Error(`The proposal ${id} has been committed already.`);
    const assembled = this.#assembled(structuredClone({ ...proposal, ...judgement.stripped }));

    this.#started.add(id);
    this.#unlogged.set(id, { actor, approved });
    let result: T;
    try {
      result = await perform(assembled);
    } catch (error) {
      if (error instanceof TargetChanged) {
        this.#unlogged.delete(id);
        return { judgement, committed: false, why: "changed" };
      }
      // A call that failed may have taken effect, and its error is content that the agent reads.
      this.confirm(id, { error: messageOf(error) });
      throw error;
    }
    this.confirm(id, result);
    return { judgement, committed: true, result };
  }

  /** Logs the commit of a proposal that is being performed, once. A click's first request proves that it landed. */
  confirm(id: string, result?: unknown): void {
    const entry = this.#unlogged.get(id);
    if (!entry) return;
    this.#unlogged.delete(id);
    const { actor, approved } = entry;
    // As in an imported log, a result that a program printed as YAML or as a dict has fields.
    const output = typeof result === "string" ? parseToolResult(result) : result;
    const answer = { approved: approved ? true : undefined, forRun: approved === "run" || undefined };
    this.#journal.add(this.#journal.number({ actor, type: "commit", parents: [id], output, ...answer }));
  }

  /** Fills in references to governed objects, so that their values never pass through a model. */
  #assembled(proposal: SluiceEvent): SluiceEvent {
    const { policy } = this.#journal.run;
    const { gui, input, args } = proposal;
    if (gui?.action.type === "type") {
      return { ...proposal, gui: { ...gui, action: { type: "type", text: assemble(gui.action.text, policy) } } };
    }
    return { ...proposal, input: assemble(input, policy), args: assemble(args, policy) };
  }
}
