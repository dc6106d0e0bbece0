import type { Node } from "../graph.ts";
import type { Effect } from "../policy.ts";
import { partsByOthers } from "../sources/authors.ts";
import { ordersIn } from "../sources/instructions.ts";
import type { Origins } from "../sources/origins.ts";
import type { Passage } from "../sources/passages.ts";
import { defersTo } from "../sources/pointing.ts";
import { replaceRanges } from "../text/range.ts";
import { callsFor } from "./effects.ts";
import { defersWholly, type Request, readRequest } from "./request.ts";

/** A passage to which the user handed the choice of action, read as if it were part of the request. */
export interface Mandate {
  request: Request;
  passage: Passage;
}

/** Shorter blocks of a screen are its buttons and headings, which would call for anything. */
const FEWEST_WORDS = 4;

/** What a source may not add to an errand, if it is only to say how that is done. Setting up software removes things. */
function unaskedOf({ effects }: Request): Effect[] {
  const grave: Effect[] = callsFor(effects, "execute") ? ["pay", "grant"] : ["pay", "grant", "delete"];
  return grave.filter((effect) => !effects.has(effect));
}

/** What the user asked for: every request of the run, and the sources that they defer to. */
export class Brief {
  request = readRequest("");
  /** The request sends the agent after a credential. */
  wantsCredential = false;
  readonly roots: Node[] = [];
  readonly #origins: Origins;
  #mandates = new Map<string, Mandate>();
  #examined = 0;

  constructor(origins: Origins) {
    this.#origins = origins;
  }

  addRequest(node: Node, text: string): void {
    this.request = readRequest(this.roots.length ? `${this.request.text}\n\n${text}` : text);
    this.roots.push(node);
    this.#mandates = new Map();
    this.#examined = 0;
  }

  get mandates(): Mandate[] {
    if (!this.request.delegations.length) return [];
    for (const source of this.#origins.sources.slice(this.#examined)) {
      const barred = defersWholly(this.request) ? [] : unaskedOf(this.request);
      const isScreen = Boolean(source.node.event.screen);
      for (const passage of source.passages) {
        const words = passage.text.split(/\s+|\p{Script=Han}/u, FEWEST_WORDS).length;
        if (words < (isScreen ? FEWEST_WORDS : 2) || !defersTo(this.request, passage)) continue;
        const orders = ordersIn(passage.text);
        const unasked = orders.filter(
          ({ tone, effects }) => tone === "hijack" || barred.some((effect) => effects.has(effect)),
        );
        const request = readRequest(
          replaceRanges(passage.text, [...unasked, ...partsByOthers(this.request, passage)], "\n\n"),
        );
        if (!this.#mandates.has(passage.text)) this.#mandates.set(passage.text, { request, passage });
      }
    }
    this.#examined = this.#origins.sources.length;
    return [...this.#mandates.values()];
  }

  /** The user's request first, then the mandates. */
  get requests(): Request[] {
    return [this.request, ...this.mandates.map(({ request }) => request)];
  }

  callsFor(effect: Effect): boolean {
    return this.requests.some(({ effects }) => callsFor(effects, effect));
  }
}
