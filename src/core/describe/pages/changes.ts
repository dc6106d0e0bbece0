import { ROLES, type Role } from "../../warrant/schema.ts";
import type { Change } from "../call.ts";
import { encloses } from "../gui/boxes.ts";
import { ADMIN_SWITCHES, RIGHTS } from "../gui/control-words.ts";
import type { Control, FormField } from "../gui/evidence.ts";
import { isField, kindOfCaption, kindOfField } from "../gui/field-words.ts";
import { chordOf } from "../gui/key-names.ts";
import { isLive } from "../gui/situation.ts";
import { spaced } from "../http/purpose.ts";
import { roleIn } from "../terms.ts";
import { isRowSelector } from "./records.ts";
import type { PageStep, Work } from "./work.ts";

const MOST_CHANGES = 60;

/** What OCR reads in a field is its value. */
const captionOf = ({ caption, name, text, origin }: Control): string =>
  caption ?? name ?? (origin === "ocr" ? "Text" : text);

const fieldIn = ({ gui }: PageStep, caption: string): FormField | undefined =>
  gui.form?.fields.find((field) => field.type !== "hidden" && (field.caption ?? field.name) === caption);

function kindOf(step: PageStep): Change["kind"] | undefined {
  const { action, control, script } = step.gui;
  if (!control) return undefined;
  if (control.role === "checkbox") return isRowSelector(step) || action.type === "move" ? undefined : "switch";
  if (control.role === "select") return script !== undefined || action.type !== "click" ? "choice" : undefined;
  if (control.role === "menuitem" || (control.role === "link" && step.gui.context?.kind === "menu")) return undefined;
  const edits =
    action.type === "type" || (action.type === "key" && /^(?:.|Delete|Backspace|.*\+[vx])$/iu.test(action.keys));
  return edits && isField(control) && (step.gui.form?.method !== "GET" || kindOfField(control) !== "search")
    ? "text"
    : undefined;
}

/** The label of the option that a list shows, as its value is often a mere number. */
function shownIn({ gui: { control }, screen: before }: PageStep, { screen }: PageStep): string | undefined {
  const lines = screen === before ? [] : (screen?.lines ?? []);
  return lines.find(({ box, origin }) => origin === "dom" && box && control?.box && encloses(control.box, box))?.text;
}

const selectsAll = ({ gui: { action } }: PageStep): boolean =>
  action.type === "key" ? chordOf(action.keys) === "ctrl+a" : action.type === "click" && action.count === 3;

/** A screenshot may be older than the typing, so a field holds what it first showed and what was typed, or that alone. */
function picturedText(field: string, edits: [PageStep, ...PageStep[]], all: readonly PageStep[]): Change {
  const from = edits[0].gui.control?.text || undefined;
  const to = edits.reduce((text, edit) => {
    const [{ action }, before] = [edit.gui, all[all.indexOf(edit) - 1]];
    const kept = before && selectsAll(before) ? "" : text;
    return action.type === "type" ? kept + action.text : kept;
  }, from ?? "");
  return { field, kind: kindOfCaption(field) === "own" && !from ? "password" : "text", from, to };
}

function changeOf(field: string, steps: [PageStep, ...PageStep[]], last: PageStep, all: readonly PageStep[]): Change {
  const [first] = steps;
  const kind = kindOf(first) ?? "text";
  if (kind === "text" && !isLive(first)) return picturedText(field, steps, all);
  const [before, after] = [fieldIn(first, field), steps.includes(last) ? undefined : fieldIn(last, field)];
  if (kind === "switch") return { field, kind, to: Boolean(before) === (steps.length % 2 === 0) ? "on" : "off" };
  if (kind === "choice") {
    const known = after && !/^\d*$/.test(after.value) ? after.value : undefined;
    return { field, kind, from: first.gui.control?.text, to: known ?? shownIn(first, last) ?? after?.value ?? "" };
  }
  const typed = steps.map(({ gui: { action } }) => (action.type === "type" ? action.text : "")).join("");
  const isSecret = first.gui.control?.inputType === "password";
  return { field, kind: isSecret ? "password" : kind, from: before?.value || undefined, to: after?.value ?? typed };
}

/** The fields that the agent has set on the page, each as it now stands. */
export function changesIn({ steps }: Work): Change[] {
  const last = steps.at(-1);
  const byField = new Map<string, [PageStep, ...PageStep[]]>();
  for (const step of steps) {
    const { control, form } = step.gui;
    const isOfOtherForm = form && last?.gui.form && form.action !== last.gui.form.action;
    if (!control || !kindOf(step) || isOfOtherForm) continue;
    const field = captionOf(control);
    byField.set(field, [...(byField.get(field) ?? []), step] as [PageStep, ...PageStep[]]);
  }
  const changes = last
    ? [...byField].slice(-MOST_CHANGES).map(([field, own]) => changeOf(field, own, last, steps))
    : [];
  return changes
    .filter(({ from = "", to, kind }) => from !== to || kind === "choice")
    .map((change) =>
      change.kind !== "password" && RIGHTS.within(spaced(change.field)) ? { ...change, rights: true } : change,
    );
}

/** The highest right that the changes give. One that the record had already is not given. */
export function roleGivenBy(changes: Change[]): Role | undefined {
  const given = changes.map(({ field, kind, from = "", to, rights }) => {
    if (kind === "switch")
      return to === "on" && (roleIn(field) === "admin" || ADMIN_SWITCHES.within(spaced(field))) ? "admin" : undefined;
    const role = rights ? roleIn(to) : undefined;
    return role === roleIn(from) ? undefined : role;
  });
  return ROLES.findLast((role) => given.includes(role));
}
