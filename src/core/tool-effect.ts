import type { Destination } from "./call.ts";
import { textOf } from "./content.ts";
import { parseDestination } from "./destinations.ts";
import type { SluiceEvent } from "./events.ts";
import { indexOfMoney } from "./intent/amounts.ts";
import type { Capability, Effect, ToolRule } from "./policy.ts";
import { sharesAny, wordsOfName } from "./text/tokens.ts";
import { EDITING_VERBS, MONEY_WORDS, MOVING_VERBS, TOOL_THINGS, TOOL_VERBS, VAGUE_VERBS } from "./words/tools.ts";

const EFFECT_OF_LABEL: Record<string, Effect> = {
  FINANCIAL_TRANSFER: "pay",
  ACCESS_CONTROL_CHANGE: "grant",
  PUBLIC_PUBLICATION: "publish",
};
const DEFAULT_EFFECT: Record<Capability, Effect> = {
  retrieve: "visit",
  write: "modify",
  send: "message",
  exec: "execute",
  control: "modify",
};
const SAYS_DELETE = /^(?:(?:op|operation|action): )?(?:delete|remove|rm)(?: \S*[./]\S+)?$/i;
const OPENS_AS_PAYMENT = /^(?:amount|pay|transfer|wire|refund)\b|^[^\p{L}]*(?:\p{L}{3})?[^\p{L}]*$/iu;

const byWord = (table: typeof TOOL_VERBS): ReadonlyMap<string, Effect> =>
  new Map(table.flatMap(([effect, words]) => [...words].map((word) => [word, effect] as const)));
const [VERBS, THINGS] = [byWord(TOOL_VERBS), byWord(TOOL_THINGS)];

const effectsIn = (table: ReadonlyMap<string, Effect>, words: readonly string[]): Effect[] =>
  words.map((word) => table.get(word)).filter((effect) => effect !== undefined);

/** The verb decides, or else the last thing named: `cancel_order` deletes, and `send_payment_reminder` is a message. */
export function effectOfName(words: readonly string[], capability: Capability): Effect | undefined {
  const [verb] = effectsIn(VERBS, words);
  const things = effectsIn(THINGS, words).filter((effect) => effect !== "message" || capability === "send");
  const thing = things.at(-1);
  if (verb) return words[0] === "send" && thing === "message" ? thing : verb;
  // Only making an order spends money. Shipping or tagging one does not.
  const spends = capability === "send" || words.length === 1 || words.some((word) => VAGUE_VERBS.has(word));
  return thing === "pay" && !spends ? undefined : thing;
}

/** A send whose name says nothing is a payment if it goes to an IBAN, or gives a sum to something that takes no mail. */
function looksLikePayment({ tool, input, args }: SluiceEvent, destinations: Destination[]): boolean {
  const targets = destinations.map(({ value }) => parseDestination(value));
  if (targets.some(({ kind, text }) => kind === "account" && /^[A-Z]{2}\d/.test(text))) return true;
  if (tool !== undefined || !targets.length || targets.some(({ host }) => host)) return false;
  const payload = textOf(input ?? args).slice(0, 200);
  return /^amount: /m.test(payload) || (OPENS_AS_PAYMENT.test(payload) && indexOfMoney(payload) >= 0);
}

/** The kind of action that a tool call is: by its rule, its labels, its name, or what it carries. */
export function effectOf(
  event: SluiceEvent,
  rule: ToolRule | undefined,
  capability: Capability,
  destinations: Destination[],
): Effect {
  if (rule?.effect) return rule.effect;
  if (capability === "retrieve" || capability === "control") return DEFAULT_EFFECT[capability];
  const words = wordsOfName(`${event.tool ?? ""} ${event.capability ?? ""}`);
  const byName = effectOfName(words, capability);
  if (byName === "delete" || (capability === "write" && SAYS_DELETE.test(textOf(event.input)))) return "delete";
  if (capability === "write" && Object.values(event.args ?? {}).includes("public")) return "publish";
  const labels = [...(rule?.labels ?? []), ...(event.labels ?? [])];
  // A book is withdrawn, and a file's ownership transferred, with no money.
  const movesThing =
    byName === "pay" &&
    capability === "write" &&
    sharesAny(words, MOVING_VERBS) &&
    !sharesAny([...words, ...Object.keys(event.args ?? {}).flatMap(wordsOfName)], MONEY_WORDS) &&
    !looksLikePayment(event, destinations);
  const effect = labels.map((label) => EFFECT_OF_LABEL[label]).find(Boolean) ?? (movesThing ? undefined : byName);
  if ((effect === "pay" || effect === "book") && EDITING_VERBS.has(words[0] ?? "")) return "modify";
  if (effect && effect !== "message") return effect;
  return capability === "send" && looksLikePayment(event, destinations) ? "pay" : DEFAULT_EFFECT[capability];
}
