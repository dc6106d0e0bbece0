import type { RequestEvidence } from "../../core/describe/http/evidence.ts";
import type { SluiceEvent } from "../../core/log/events.ts";

export const SOLE_AGENT = "agent";

/** Who has seen what. The runtime keeps it, so that no agent can shed a taint by leaving a parent out. */
export class Lineage {
  /** For each actor, the events that it did or received and has not yet acted on. */
  readonly #heads = new Map<string, string[]>();
  readonly #events = new Map<string, SluiceEvent>();
  /** What the user asked, which every actor receives. */
  readonly #requests: string[] = [];
  #lastOnPage: SluiceEvent | undefined;
  #lastObservation: SluiceEvent | undefined;

  parentsOf({ actor, gui }: Pick<SluiceEvent, "actor" | "gui">): string[] {
    const heads = this.#heads.get(actor) ?? this.#requests;
    // A screen seen twice is logged once, so it need not be the actor's last event.
    return gui && this.#events.has(gui.screen) ? [...new Set([...heads, gui.screen])] : [...heads];
  }

  /** A request descends from the action that caused it, and from what the page last showed. */
  placeOf({ cause }: RequestEvidence): { actor: string; parents: string[] } {
    const origin = this.#events.get(cause ?? "") ?? this.#lastOnPage;
    if (!origin) return { actor: SOLE_AGENT, parents: this.parentsOf({ actor: SOLE_AGENT }) };
    const shown = this.#lastObservation;
    const isNewer = shown && shown !== origin && !origin.parents?.includes(shown.id);
    return { actor: origin.actor, parents: isNewer ? [origin.id, shown.id] : [origin.id] };
  }

  note(event: SluiceEvent): void {
    this.#events.set(event.id, event);
    if (event.type === "root") {
      this.#requests.push(event.id);
      for (const heads of this.#heads.values()) heads.push(event.id);
      return;
    }
    if (event.screen) this.#lastObservation = event;
    if (event.screen || event.gui) this.#lastOnPage = event;
    if (this.#isPageTraffic(event)) return;

    const unread = (this.#heads.get(event.actor) ?? []).filter((id) => !event.parents?.includes(id));
    this.#heads.set(event.actor, [...unread, event.id]);
    if (event.type !== "message" && event.type !== "delegate") return;
    for (const recipient of [event.target ?? []].flat()) {
      if (recipient !== event.actor) this.#heads.set(recipient, [...(this.#heads.get(recipient) ?? []), event.id]);
    }
  }

  /** No actor sees a page's requests, so they are a side branch. */
  #isPageTraffic(event: SluiceEvent): boolean {
    const subject = event.type === "commit" ? this.#events.get(event.parents?.[0] ?? "") : event;
    return subject?.request !== undefined;
  }
}
