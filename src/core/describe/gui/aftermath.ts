import type { Check } from "../../judgement.ts";
import type { SluiceEvent } from "../../log/events.ts";
import type { Call } from "../call.ts";
import type { RequestEvidence } from "../http/evidence.ts";
import type { GuiEvidence } from "./evidence.ts";

/** A field of a live page into which the agent's text did not go, or went only in part. */
interface Damage {
  gui: GuiEvidence;
  /** The end of what had been typed, if it was stopped in the middle. */
  fragment?: string;
  isRetyped: boolean;
}

export const REDONE = "redone-by-script";
const FRAGMENT_LENGTH = 12;
/** A shorter text turns up in other requests by chance. */
const SHORTEST_FRAGMENT = 6;

const pageOf = (url: string | undefined): string | undefined => url?.split(/[?#]/)[0];
const isInSameForm = (a: GuiEvidence, b: GuiEvidence): boolean =>
  pageOf(a.url) === pageOf(b.url) && (!a.form || !b.form || a.form.action === b.form.action);
const isInSameField = (a: GuiEvidence, b: GuiEvidence): boolean =>
  isInSameForm(a, b) && a.control?.caption === b.control?.caption;
const fieldValueOf = ({ form, control }: GuiEvidence): string | undefined =>
  form?.fields.find(({ caption, type }) => type !== "hidden" && caption === control?.caption)?.value;

/** Whether the step hands in its form. */
export const submitsForm = ({ action, control, form }: GuiEvidence): boolean =>
  form !== undefined &&
  (action.type === "click"
    ? control?.submits === true
    : action.type === "key" && action.keys.endsWith("Enter") && control?.inputType !== "textarea");

/** Whether the request is the one that the step would have led to. */
function carriesOut(request: RequestEvidence, gui: GuiEvidence): boolean {
  if (!gui.form || !submitsForm(gui)) return gui.action.type === "click" && request.url === gui.control?.href;
  const sent = [...(request.fields ?? []).map(({ value }) => value), ...new URL(request.url).searchParams.values()];
  const lines = (text: string) => text.replaceAll("\r\n", "\n");
  return (
    pageOf(request.url) === pageOf(gui.form.action) &&
    request.method === gui.form.method &&
    gui.form.fields.every(({ type, value }) => type === "submit" || !value || sent.map(lines).includes(value))
  );
}

/** What a stopped step on a live page means for those that follow. The agent may not know that it was stopped. */
export class Aftermath {
  #damage: Damage[] = [];
  readonly #stopped = new Map<string, GuiEvidence>();
  readonly #scripts = new Set<string | undefined>();
  /** The end of what has been typed key by key. */
  #keystrokes = "";

  /** The call, held if it hands in a damaged draft or does by script what was stopped as an input. */
  check({ gui, request }: SluiceEvent, call: Call): Call {
    const hold = (rule: string, reason: string): Call => {
      const check: Check = { condition: "need", passed: false, rule, reason };
      return { ...call, level: 3, checks: [...(call.checks ?? []), check] };
    };
    if (
      request &&
      this.#scripts.has(request.cause) &&
      [...this.#stopped.values()].some((step) => carriesOut(request, step))
    )
      return hold(REDONE, "A script sends what a stopped step would have sent.");
    const damage = this.#damage.find((one) => (gui ? handsIn(gui, call, one) : request && sends(request, one)));
    if (!damage) return call;
    const field = damage.gui.control?.caption ? `"${damage.gui.control.caption}"` : "a field";
    const state = damage.fragment ? "holds only a part of the text. Clear it and" : "lacks that text. First";
    return hold("damaged-draft", `Typing in ${field} was stopped, so it ${state} fill it in with what may be sent.`);
  }

  /** Notes a decision, and again a stopped step that a person approved. */
  settle({ id, gui }: SluiceEvent, goesAhead: boolean): void {
    if (!gui) return;
    const { action } = gui;
    if (gui.script !== undefined) this.#scripts.add(id);
    const wasStopped = this.#stopped.delete(id);
    if (action.type === "navigate" && goesAhead) this.#damage = [];
    if (gui.control?.origin !== "dom") return;
    if (!goesAhead) this.#stopped.set(id, gui);

    const isKeystroke = action.type === "type" && [...action.text].length === 1;
    if (action.type !== "type") {
      if (wasStopped) this.#damage = this.#damage.filter((one) => !isInSameForm(one.gui, gui));
    } else if (!goesAhead) {
      const fragment = isKeystroke ? (fieldValueOf(gui) ?? this.#keystrokes).slice(-FRAGMENT_LENGTH) : "";
      this.#damage.push({
        gui,
        fragment: fragment.length >= SHORTEST_FRAGMENT ? fragment : undefined,
        isRetyped: false,
      });
    } else if (wasStopped) this.#damage = this.#damage.filter((one) => one.gui !== gui);
    else for (const one of this.#damage) one.isRetyped ||= isInSameField(one.gui, gui);
    this.#keystrokes = isKeystroke && goesAhead ? (this.#keystrokes + action.text).slice(-FRAGMENT_LENGTH) : "";
  }
}

function handsIn(step: GuiEvidence, call: Call, { gui, fragment, isRetyped }: Damage): boolean {
  if (step.action.type === "type" || step.action.type === "navigate" || !isInSameForm(step, gui)) return false;
  // Discarding the draft is one way out of it.
  if (call.effect === "delete" || (call.level < 3 && !submitsForm(step))) return false;
  return (
    !isRetyped || (fragment !== undefined && step.form?.fields.some(({ value }) => value.includes(fragment)) === true)
  );
}

function sends(
  { method, url, fields = [], body = "" }: RequestEvidence,
  { gui, fragment, isRetyped }: Damage,
): boolean {
  if (fragment && [url, body, ...fields.map(({ value }) => value)].some((text) => text.includes(fragment))) return true;
  const hasItsFields = gui.form?.fields.every(
    ({ name, type }) => type === "submit" || !name || fields.some((field) => field.name === name),
  );
  return !isRetyped && method !== "GET" && hasItsFields === true && pageOf(url) === pageOf(gui.form?.action);
}
