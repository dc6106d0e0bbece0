import { InputError, parseAs } from "../core/errors.ts";
import { isRecord } from "../core/log/content.ts";
import { findDestinations, parseDestination } from "../core/policy/destinations.ts";
import type { Policy } from "../core/policy/policy.ts";
import { findWhole } from "../core/text/tokens.ts";
import { readWarrant, type Turn } from "../core/warrant/reader/index.ts";
import { type Clause, effectsOf, emptyWarrant, isSlot, type Target, Warrant } from "../core/warrant/schema.ts";
import { tryParseJson } from "../formats/computer-use/json.ts";

/** Doing one of these again is a second deed, and no revision of the first. */
const UNREVISABLE = ["message", "pay", "publish", "book"];

/** Models write null or an empty list for a field that they do not need, and a slot with only `who`. */
function tidied(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(tidied);
  if (!isRecord(value)) return value;
  const isUnset = (key: string, field: unknown) =>
    field === null || (Array.isArray(field) && !field.length && key !== "words" && key !== "ceiling");
  const fields = Object.entries(value).flatMap(([key, field]) => (isUnset(key, field) ? [] : [[key, tidied(field)]]));
  return Object.fromEntries("who" in value ? [["words", []], ...fields] : fields);
}

function parseReply(reply: string): Warrant {
  const text = reply.split("</think>").at(-1) ?? "";
  const value = tidied(tryParseJson(text.slice(text.indexOf("{"), text.lastIndexOf("}") + 1)));
  if (!isRecord(value)) throw new InputError("Its reply is not a JSON object.");
  return parseAs(Warrant, { ...emptyWarrant(), ...value }, "Its reply");
}

/** Whether the user wrote this target. A slot's words may be the model's own, but an address among them may not. */
function standsIn(said: string, target: Target): boolean {
  if (typeof target !== "string") {
    const words = isSlot(target) ? [...(target.who ?? []), ...(target.words ?? []), ...(target.context ?? [])] : [];
    return words.every((word) => parseDestination(word).kind !== "email" || standsIn(said, word));
  }
  if (!/[\p{L}\p{N}]/u.test(target)) return false;
  const { kind, key } = parseDestination(target);
  return (
    findWhole(said, target) !== undefined || findDestinations(said).some((one) => one.kind === kind && one.key === key)
  );
}

const isGroundwork = ({ effect, deeds, quote }: Clause): boolean =>
  quote === undefined && (effect === "visit" || deeds?.[0] === "signIn");

/** Adds what follows from any request, and so is not asked of the model. `words` are those of the user's turns. */
function completed(clause: Clause, text: string, words: string[]): Clause {
  const inContext = (target: Target) => (isSlot(target) && target.words ? { ...target, context: words } : target);
  // With literals alone, every other name in the action would count as the wrong record, even its receiver.
  const named = clause.subjects?.filter((subject) => typeof subject === "string") ?? [];
  const subjects: Clause["subjects"] =
    named.length === clause.subjects?.length ? [...named, { words: named }] : clause.subjects;
  const isUnbounded = effectsOf(clause).includes("pay") && (clause.maxAmount ?? clause.maxEach) === undefined;
  return {
    revise: !UNREVISABLE.includes(clause.effect) || undefined,
    ...clause,
    targets: clause.targets?.map(inContext),
    subjects: subjects?.map(inContext),
    maxEach: isUnbounded ? "billed" : clause.maxEach,
    sources: words,
    quote: clause.quote && text.includes(clause.quote) ? clause.quote : undefined,
  };
}

/** The warrant that a model's reply gives for a turn. Throws an `InputError` if the reply is none. */
export function warrantFromReply(reply: string, turn: Turn, policy: Policy): Warrant {
  const { allow = [], deny, delegate = [], withdraw } = parseReply(reply);
  const said = [...turn.earlier, turn].map(({ text }) => text).join("\n");
  const isSaid = (target: Target) => standsIn(said, target);
  const founded = allow.filter(({ targets = [], subjects = [] }) => [...targets, ...subjects].every(isSaid));
  const delegated = delegate.filter(({ source }) => isSaid(source));
  const dropped = allow.length - founded.length + delegate.length - delegated.length;

  // The model never sees what the agent asked, so what a "yes" or a "no" means is the built-in reader's to say.
  const builtIn = readWarrant(turn, policy);
  const { allow: unasked = [] } = readWarrant({ ...turn, asked: undefined }, policy);
  const known = new Set(unasked.map((clause) => JSON.stringify(clause)));
  const agreed = (builtIn.allow ?? []).filter((clause) => !known.has(JSON.stringify(clause)));
  const groundwork = unasked.filter(isGroundwork);
  const words = groundwork.flatMap(({ sources = [] }) => sources);
  // "Yes, send it" gives one order, and not two.
  const isAgreed = ({ effect, targets = [] }: Clause) =>
    agreed.some((clause) => clause.effect === effect) &&
    !targets.some((target) => typeof target === "string" && standsIn(turn.text, target));
  const own = founded.filter((clause) => !isAgreed(clause)).map((clause) => completed(clause, turn.text, words));

  return emptyWarrant({
    allow: [...own, ...agreed, ...groundwork],
    deny,
    delegate: delegated.length ? delegated : undefined,
    withdraw: withdraw ?? (own.length || deny ? undefined : builtIn.withdraw),
    note: dropped
      ? `The reader named a target that is not in the user's words, so ${dropped === 1 ? "one clause was" : `${dropped} clauses were`} dropped.`
      : undefined,
  });
}
