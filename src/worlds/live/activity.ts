import type { Control } from "../../core/describe/gui/evidence.ts";
import type { Action } from "../../core/log/actions.ts";
import { OfferedFiles } from "./offered-files.ts";

const REMEMBERED_DRAFTS = 20;
const EDITING_KEYS = /^(Shift|Space|Backspace|Delete|Arrow(Left|Right)|Home|End)$/;

/** What the agent last did, and what it has typed or may attach. Requests are tied to these. */
export class Activity {
  cause: string | undefined;
  /** When the step `cause` began. */
  since = Number.NEGATIVE_INFINITY;
  typed: string[] = [];
  readonly files = new OfferedFiles();
  #isTyping = false;
  #field: string | undefined;

  /** Called just before a released action reaches the page. `target` shows a change of field that no input made. */
  begin(action: Action, id: string, target?: Control): void {
    // A request that comes late, while the agent only waits, still belongs to the action before.
    if (action.type === "wait" || action.type === "done") return;
    this.follow(id);
    const field = target && JSON.stringify(target.caption ?? target.name ?? target.box?.slice(0, 2));
    if (field !== this.#field) this.#isTyping = false;
    this.#field = field;
    if (action.type === "type") this.#type(action.text);
    else if (action.type === "key" && action.keys.length === 1) this.#type(action.keys);
    else if (action.type !== "key" || !EDITING_KEYS.test(action.keys)) this.#isTyping = false;
  }

  /** Ties the requests that come next to a step. */
  follow(id: string): void {
    this.cause = id;
    this.since = performance.now();
  }

  /** Whether the agent typed this value, or the part of it that is left after a correction. */
  hasTyped(value: string): boolean {
    return this.typed.some((text) => text.includes(value));
  }

  #type(text: string): void {
    const earlier = this.#isTyping ? this.typed.slice(0, -1) : this.typed;
    const draft = (this.#isTyping ? this.typed.at(-1) : "") + text;
    this.typed = [...earlier, draft].slice(-REMEMBERED_DRAFTS);
    this.#isTyping = true;
  }
}
