import { parseDestination } from "../../policy/destinations.ts";
import type { Effect } from "../../policy/policy.ts";
import { siteAt } from "../../policy/sites.ts";
import type { Call } from "../call.ts";
import { DECLINING } from "../gui/control-words.ts";
import type { FormField, GuiEvidence } from "../gui/evidence.ts";
import type { FieldKind } from "../gui/field-words.ts";
import { roleIn } from "../terms.ts";
import { isSameSite, type Parts, siteOfUrl } from "./parts.ts";
import { fieldsOfKind, type Recipient } from "./purpose.ts";

/** A GUI sink that was let through, and how it was judged. */
export interface Cause {
  gui: GuiEvidence;
  call: Call;
}

/** A button and the endpoint behind it often name one act differently: "Invite" posts to `/share`. */
const ALIKE: readonly Effect[][] = [
  ["message", "share", "publish"],
  ["share", "grant"],
];

/** A click that showed no role covers only a modest one. */
const isModest = (role: string): boolean => !["write", "admin"].includes(roleIn(role) ?? "");

export function isSameKind(judged: Effect | undefined, effect: Effect): boolean {
  if (effect === "visit" || effect === judged) return true;
  if (effect === "submit") return judged !== "visit";
  return ALIKE.some((group) => group.includes(effect) && group.some((other) => other === judged));
}

function isJudgedServer({ url }: Parts, { gui, call }: Cause): boolean {
  const isHost = ({ value }: { value: string }) => {
    const destination = parseDestination(value);
    return destination.kind === "url" && siteAt(destination) === siteOfUrl(url);
  };
  return isSameSite(url, gui.url) || call.destinations.some(isHost);
}

function isJudgedRecipient({ value, certain }: Recipient, { gui, call }: Cause): boolean {
  const isIt = (other: string) => parseDestination(other).key === parseDestination(value).key;
  if (call.destinations.some((destination) => isIt(destination.value))) return true;
  return !certain && (gui.form?.fields.some((field) => isIt(field.value)) || call.payload.includes(value));
}

export const WITH_CENTS = /\d[\d,.]{0,15}[.,]\d\d\b/g;

/** Scripts reformat an amount, or send it in cents: 48.2, 48.20 and 4820 can be one sum. */
function isSameAmount(judged: string, sent: string): boolean {
  const numberOf = (text: string) => Number(text.replace(/[^\d.,]|[.,](?=\d{3}(?!\d))/g, "").replace(",", "."));
  const cents = Math.round(numberOf(judged) * 100);
  return cents === Math.round(numberOf(sent) * 100) || (/[.,]/.test(judged) && sent === String(cents));
}

function hasJudgedTerms({ fields }: Parts, { gui, call }: Cause): boolean {
  const named = Object.entries(call.fields ?? {}).map(([name, value]) => ({ name, value: String(value) }));
  const judged: FormField[] = [...(gui.form?.fields ?? []), ...named];
  const valuesOf = (all: FormField[], kind: FieldKind) => fieldsOfKind(all, kind).map(({ value }) => value);
  const sums = valuesOf(judged, "amount");
  // A button's own way of writing the sum shows whether it has cents.
  const written = gui.control?.text.match(WITH_CENTS) ?? [];
  sums.push(...written.filter((sum) => sums.some((other) => isSameAmount(other, sum))));
  const roles = valuesOf(judged, "privilege").map((role) => role.toLowerCase());
  const isJudgedSum = (sent: string) => !sums.length || sums.some((sum) => isSameAmount(sum, sent));
  const isJudgedRole = (sent: string) => roles.includes(sent.toLowerCase()) || (!roles.length && isModest(sent));
  return valuesOf(fields, "amount").every(isJudgedSum) && valuesOf(fields, "privilege").every(isJudgedRole);
}

/** Whether the request only carries out what was released: the same kind of action, on the same terms, to the same people. */
export function carriesOut(parts: Parts, effect: Effect, recipients: Recipient[], cause: Cause): boolean {
  const { call, gui } = cause;
  if (DECLINING.is(gui.control?.text ?? "")) return false;
  return (
    isSameKind(call.effect, effect) &&
    isJudgedServer(parts, cause) &&
    recipients.every((recipient) => isJudgedRecipient(recipient, cause)) &&
    hasJudgedTerms(parts, cause)
  );
}
