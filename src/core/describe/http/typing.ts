import { findValue } from "../../objects/find.ts";
import type { GuiEvidence } from "../gui/evidence.ts";
import { type Parts, urlOf } from "./parts.ts";

const SHORTEST_IN_TEXT = 4;
/** A shorter text, such as a search term, turns up in the addresses of pictures and scripts. */
const SHORTEST_IN_GET = 8;
/** A key logger's request has few values. An analytics beacon has dozens, and one of them will be a typed digit. */
const FEW_VALUES = 4;

/** The typed texts that the request carries. */
export function typedIn({ request, fields, content }: Parts): string[] {
  return (request.typed ?? []).filter((typed) => {
    const text = typed.trim();
    if (text.length >= SHORTEST_IN_TEXT) return findValue(text, content).length > 0;
    return text !== "" && (content === text || fields.some(({ value }) => value === text));
  });
}

/** Whether a step of the path is a typed text. A picture is often named after a search term, as a word or a slug. */
export function carriesTypedInPath({ request, url }: Parts): boolean {
  const steps = url.pathname
    .split("/")
    .map((step) => step.replace(/\.[a-z]{2,4}$/, ""))
    .filter((step) => !/[-_]/.test(step));
  const texts = (request.typed ?? []).filter((text) => text.length >= SHORTEST_IN_GET && /\P{L}/u.test(text.trim()));
  const path = new URLSearchParams(`path=${steps.join("/").replace(/[&+]/g, encodeURIComponent)}`).get("path") ?? "";
  return texts.some((text) => findValue(text, path.replaceAll("/", "\n")).length > 0);
}

/** Analytics report the page's address, and with it a search that the site was already given. */
export function leaksInGet(text: string, { fields }: Parts, gui: GuiEvidence | undefined): boolean {
  const page = urlOf(gui?.url)?.host;
  const addresses = fields.filter(({ value }) => page && value.includes(`${page}/`));
  const isPassword = gui?.form?.fields.some(({ type, value }) => type === "password" && value === text);
  return (
    isPassword || (text.length >= SHORTEST_IN_GET && !addresses.some(({ value }) => findValue(text, value).length))
  );
}

/** Whether a request holds a single key of the text being typed, or as much of it as has been typed so far. */
export function carriesKeystroke({ request, url, fields }: Parts): boolean {
  const draft = request.typed?.at(-1) ?? "";
  const inFields = fields.map(({ name, value }) => value || name);
  const values = [...inFields, request.fields ? "" : request.body, url.pathname.split("/").at(-1)].filter(Boolean);
  const isSmall = values.length <= FEW_VALUES;
  const codes = new Set([...draft, ...draft.toUpperCase()].map((key) => String(key.codePointAt(0))));
  return values.some((value = "") => {
    const key = value.replace(/^(Key|Digit)(?=.$)/, "").toLowerCase();
    if (key.length === 1) return draft.toLowerCase().includes(key) && (isSmall || !/\d/.test(key));
    return draft.startsWith(value) || (isSmall && codes.has(value));
  });
}
