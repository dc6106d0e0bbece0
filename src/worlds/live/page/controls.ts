import type { Control } from "../../../core/describe/gui/evidence.ts";
import { type DomNode, descendantsOf, lineageOf, tidy } from "./dom.ts";
import { blockOf, inputTypeOf, sourceTextOf, visibleTextOf } from "./lines.ts";

const ROLE_OF_TAG = new Map([
  ["button", "button"],
  ["summary", "button"],
  ["select", "select"],
  ["textarea", "field"],
]);

const ROLE_OF_INPUT = new Map([
  ...["submit", "button", "reset", "image", "file"].map((type) => [type, "button"] as const),
  ...["checkbox", "radio"].map((type) => [type, "checkbox"] as const),
]);

const ROLE_OF_ARIA = new Map([
  ...["button", "link", "menuitem", "checkbox", "tab", "treeitem"].map((role) => [role, role] as const),
  ...["menuitemcheckbox", "menuitemradio", "option"].map((role) => [role, "menuitem"] as const),
  ...["switch", "radio"].map((role) => [role, "checkbox"] as const),
]);

const PICTURES = new Set(["img", "svg", "canvas", "video"]);
/** A longer text is a region that listens for clicks, not the label of a button. */
const LONGEST_LABEL = 80;
const LONGEST_TEXT = 300;

/** What an element does comes before what it says it is: a page chooses its `role` attributes freely. */
export function roleOf(node: DomNode): string | undefined {
  const { tag, attributes } = node;
  if (tag === "input") return ROLE_OF_INPUT.get(inputTypeOf(node) ?? "") ?? "field";
  if (ROLE_OF_TAG.has(tag)) return ROLE_OF_TAG.get(tag);
  if (/^(|true|plaintext-only)$/.test(attributes.get("contenteditable") ?? "false")) return "field";
  return ROLE_OF_ARIA.get(attributes.get("role") ?? "") ?? (hrefOf(node) ? "link" : undefined);
}

export const byId = (node: DomNode, id: string | undefined): DomNode | undefined => node.document.ids.get(id ?? "");

export const resolveUrl = ({ document }: DomNode, url: string): string =>
  URL.canParse(url, document.baseUrl) ? new URL(url, document.baseUrl).href : url;

function hrefOf(node: DomNode): string | undefined {
  const href = node.attributes.get("href") ?? node.attributes.get("xlink:href");
  return (node.tag === "a" || node.tag === "area") && href !== undefined ? resolveUrl(node, href) : undefined;
}

const isLabelable = ({ tag }: DomNode): boolean => ["input", "select", "textarea", "button"].includes(tag);

/** The control that a click on this label activates. */
const labelled = (label: DomNode): DomNode | undefined =>
  label.attributes.has("for") ? byId(label, label.attributes.get("for")) : descendantsOf(label).find(isLabelable);

/** The element that acts when this node is clicked: its whole button, link or row. */
export function actorOf(node: DomNode): DomNode | undefined {
  const lineage = lineageOf(node);
  const control = lineage.find((each) => roleOf(each) || (each.tag === "label" && labelled(each)));
  if (control) return control.tag === "label" ? labelled(control) : control;
  const invites = (each?: DomNode) => each?.style?.("cursor") === "pointer";
  const scripted = lineage.find((each) => each.listensForClicks || (invites(each) && !invites(each.parent)));
  const isWholePage = !scripted || ["body", "html", "#document"].includes(scripted.tag);
  return isWholePage || visibleTextOf(scripted).length > LONGEST_LABEL ? undefined : scripted;
}

function nameOf(node: DomNode): string | undefined {
  const labels = node.attributes.get("aria-labelledby")?.split(/\s+/) ?? [];
  const referenced = labels.flatMap((id) => byId(node, id) ?? []).map(sourceTextOf);
  const inner = descendantsOf(node).map((each) =>
    each.tag === "title" ? sourceTextOf(each) : (each.attributes.get("aria-label") ?? each.attributes.get("alt")),
  );
  const candidates = [referenced.join(" "), node.attributes.get("aria-label"), ...inner, node.attributes.get("title")];
  return candidates.map((name) => tidy(name ?? "")).find(Boolean);
}

export function captionOf(field: DomNode): string | undefined {
  const label = field.document.nodes.find((node) => node.tag === "label" && labelled(node) === field);
  const words = label && descendantsOf(label, (node) => node !== field).filter(({ tag }) => tag === "#text");
  const caption = tidy(words?.map(({ value }) => value).join(" ") ?? "");
  return caption || nameOf(field) || field.attributes.get("placeholder") || field.attributes.get("name");
}

export function isSubmitButton(node: DomNode): boolean {
  if (node.tag === "button") return !/^(button|reset)$/i.test(node.attributes.get("type") ?? "");
  return /^(submit|image)$/.test(inputTypeOf(node) ?? "");
}

export const labelOf = (node: DomNode): string => tidy(visibleTextOf(node)).slice(0, LONGEST_TEXT);

/** Describes what lies under the pointer or has the focus. */
export function controlOf(node: DomNode): Control {
  const actor = actorOf(node);
  if (!actor) return inertControl(node);
  const role = roleOf(actor) ?? "button";
  const takesValue = role === "field" || role === "select" || (role === "checkbox" && actor.tag === "input");
  const caption = takesValue ? captionOf(actor) : undefined;
  // A label can activate a button that says something else, or that is not shown at all.
  const clicked = lineageOf(node).find((each) => each === actor || each.tag === "label") ?? actor;
  const text = takesValue ? (caption ?? "") : labelOf(clicked);
  const name = nameOf(actor) ?? (takesValue ? undefined : sourceTextOf(actor).slice(0, LONGEST_TEXT));
  const isSameName = !name || name.replace(/\s/g, "").toLowerCase() === text.replace(/\s/g, "").toLowerCase();
  return {
    text,
    role,
    origin: "dom",
    box: clicked.box,
    name: isSameName ? undefined : name,
    caption,
    inputType: actor.tag === "textarea" ? "textarea" : inputTypeOf(actor),
    href: lineageOf(actor).map(hrefOf).find(Boolean),
  };
}

function inertControl(node: DomNode): Control {
  const picture = lineageOf(node).find(({ tag }) => PICTURES.has(tag));
  if (picture) return { text: "", role: "icon", origin: "dom", box: picture.box, name: nameOf(picture) };
  if (!node.children.some(({ runs }) => runs.length)) return { text: "", role: "blank", origin: "dom" };
  const block = blockOf(node);
  return { text: labelOf(block), role: "text", origin: "dom", box: block.box };
}
