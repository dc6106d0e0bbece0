import type { FormField, GuiEvidence } from "../../../core/describe/gui/evidence.ts";
import { byId, captionOf, isSubmitButton, labelOf, resolveUrl, roleOf } from "./controls.ts";
import { type DomNode, lineageOf } from "./dom.ts";
import { inputTypeOf, optionsOf, sourceTextOf } from "./lines.ts";

/** What frameworks add to every form. It says nothing of what the form does, and the second gate reads it anyway. */
const FORM_TOKEN = /[cx]srf|authenticity_token|^_token$|nonce$|^__(viewstate|event|requestverification)/i;

export function formOwnerOf(node: DomNode): DomNode | undefined {
  const owner = node.attributes.has("form")
    ? byId(node, node.attributes.get("form"))
    : lineageOf(node).find(({ tag }) => tag === "form");
  return owner?.tag === "form" ? owner : undefined;
}

function valuesOf(node: DomNode): string[] {
  if (node.tag === "select") {
    const chosen = optionsOf(node).filter((option) => option.chosen);
    return chosen.map((option) => option.attributes.get("value") ?? sourceTextOf(option));
  }
  const role = roleOf(node);
  if (role === "checkbox") return node.chosen ? [node.value] : [];
  return role === "field" || (inputTypeOf(node) === "file" && node.value) ? [node.value] : [];
}

function fieldsOf(node: DomNode): FormField[] {
  const type = inputTypeOf(node) ?? node.tag;
  const name = node.attributes.get("name") ?? node.attributes.get("id") ?? "";
  if (type === "hidden" && FORM_TOKEN.test(name)) return [];
  return valuesOf(node).map((value) => ({
    name,
    type,
    value,
    caption: type === "hidden" ? undefined : captionOf(node),
  }));
}

/** What submitting the form would send, and where. `actor` is the button that submits it, or a field in it. */
export function describeForm(form: DomNode, actor: DomNode): NonNullable<GuiEvidence["form"]> {
  const members = form.document.nodes.filter(
    (node) => /^(input|select|textarea|button)$/.test(node.tag) && formOwnerOf(node) === form,
  );
  const submitter = isSubmitButton(actor) ? actor : members.find(isSubmitButton);
  const setting = (name: string) => submitter?.attributes.get(`form${name}`) ?? form.attributes.get(name);
  const fields = members.filter((node) => node.tag !== "button" && !node.attributes.has("disabled")).flatMap(fieldsOf);
  const buttonName = submitter?.attributes.get("name");
  if (buttonName) fields.push({ name: buttonName, type: "submit", value: submitter?.attributes.get("value") ?? "" });
  return {
    action: resolveUrl(form, setting("action") || form.document.url),
    method: (setting("method") ?? "GET").toUpperCase(),
    submit: submitter && labelOf(submitter),
    fields,
  };
}
