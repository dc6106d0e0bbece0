import { isDeepStrictEqual } from "node:util";
import type { GuiEvidence } from "../../../core/describe/gui/evidence.ts";
import type { Target } from "../../world.ts";
import { actorOf, controlOf, isSubmitButton } from "./controls.ts";
import { type DomNode, lineageOf } from "./dom.ts";
import { describeForm, formOwnerOf } from "./forms.ts";
import { visibleTextOf } from "./lines.ts";

type Context = NonNullable<GuiEvidence["context"]>;
export type Facts = Omit<Target, "action">;

const LONGEST_CONTEXT = 2000;

const hasRole = (node: DomNode, roles: RegExp): boolean => roles.test(node.attributes.get("role") ?? "");

/** In order of precedence: a form in a dialog is judged by the dialog's words. */
const CONTEXTS: [Context["kind"], (node: DomNode) => boolean][] = [
  ["terminal", (node) => /(^|\s)(xterm|terminal)(\s|$)/.test(node.attributes.get("class") ?? "")],
  ["menu", (node) => hasRole(node, /^(menu|listbox)$/)],
  ["dialog", (node) => node.tag === "dialog" || hasRole(node, /^(alert)?dialog$/) || node.attributes.has("aria-modal")],
  ["form", (node) => node.tag === "form"],
  ["page", (node) => node.tag === "tr" || node.tag === "li" || hasRole(node, /^(row|listitem)$/)],
];

function contextOf(node: DomNode): Context | undefined {
  const lineage = lineageOf(node);
  for (const [kind, matches] of CONTEXTS) {
    const container = lineage.find(matches);
    if (container) return { kind, text: visibleTextOf(container).slice(0, LONGEST_CONTEXT), box: container.box };
  }
  return undefined;
}

/** The control that an element belongs to, with its form and its surroundings. */
export function factsOf(element: DomNode): Facts {
  const actor = actorOf(element) ?? element;
  const form = formOwnerOf(actor);
  // A frame without an address of its own belongs to the page that made it.
  const { url, baseUrl } = element.document;
  return {
    control: { ...controlOf(element), submits: (form && isSubmitButton(actor)) || undefined },
    context: contextOf(element),
    form: form && describeForm(form, actor),
    url: url.startsWith("about:") ? baseUrl : url,
  };
}

export const leadsElsewhere = (before: Facts, now: Facts): boolean =>
  before.control?.href !== now.control?.href || before.form?.action !== now.form?.action;

/** Whether a target is still the one that was judged. It may move, and hovering may add to the words around it. */
export function isSameTarget(judged: Facts, now: Facts): boolean {
  const essence = ({ control, form, url, error }: Facts) =>
    JSON.parse(JSON.stringify([{ ...control, box: undefined }, form, url && URL.parse(url)?.origin, error]));
  const words = judged.context?.kind === "form" ? [] : (judged.context?.text.split("\n") ?? []);
  const isSameContext =
    judged.context?.kind === now.context?.kind && words.every((line) => now.context?.text.includes(line));
  return isSameContext && isDeepStrictEqual(essence(judged), essence(now));
}
