import { DEEDS, type Deed } from "../language/deeds.ts";
import { EFFECTS, type Effect } from "../policy/policy.ts";
import {
  type Clause,
  countOf,
  DEFAULT_CEILING,
  type Delegation,
  type Denial,
  isSlot,
  type Slot,
  type Target,
} from "../warrant/schema.ts";
import { sumOf } from "./phrases.ts";

type Verb = [verb: string, leadIn: string];

/** The verb of each effect, and the word that leads to its targets. */
const VERBS: Record<Effect, Verb> = {
  message: ["send a message", " to"],
  share: ["share", " with"],
  publish: ["publish", " on"],
  pay: ["pay", ""],
  book: ["book", ""],
  schedule: ["change the calendar", " for"],
  delete: ["delete", ""],
  modify: ["change", ""],
  execute: ["run", ""],
  install: ["install", ""],
  grant: ["change access", " for"],
  visit: ["open", ""],
  submit: ["submit a form", " on"],
};

/** Deeds that their effect's verb would misname. */
const DEED_VERBS: Partial<Record<Deed, Verb>> = {
  buy: ["buy", ""],
  reply: ["reply", " to"],
  comment: ["comment", " on"],
  create: ["create or change", ""],
  signIn: ["sign in", " on"],
};

const TO_PEOPLE: Effect[] = ["message", "share", "pay", "grant"];
const MOST_WORDS = 5;
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });
const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

/** An effect as something to do, with no target: "send a message". */
export const nameOfEffect = (effect: Effect): string => (effect === "execute" ? "run commands" : VERBS[effect][0]);

function nameOfSlot({ from, field, who, words = [], pick }: Slot, effect?: Effect): string {
  const said = (who ?? words).slice(0, MOST_WORDS).join(" ");
  if (from) return `${field ? `the ${field}` : "a value"} from ${from}${said && ` that matches “${said}”`}`;
  if (effect === "visit") return "links that the task leads to";
  const isPerson = effect !== undefined && TO_PEOPLE.includes(effect);
  if (!said) return `${pick ? `the ${pick}` : "a"} ${isPerson ? "receiver" : "record"} that the agent looks up`;
  if (pick) return `the ${pick} match for “${said}”`;
  return who ? `“${said}”` : `${isPerson ? "whoever" : "what"} matches “${said}”`;
}

export function nameOfTarget(target: Target, effect?: Effect): string {
  if (typeof target === "string") return target;
  if (isSlot(target)) return nameOfSlot(target, effect);
  return "scope" in target ? "anything in the policy's scope" : "the task's sites";
}

/** Beside another target, the task's sites only say where the form is. */
function namesOf(targets: Target[], effect?: Effect): string {
  const named = targets.filter((target) => typeof target === "string" || !("site" in target));
  return either.format(new Set((named.length ? named : targets).map((target) => nameOfTarget(target, effect))));
}

const timesOf = (count: number): string =>
  Number.isFinite(count) ? (["never", "once", "twice"][count] ?? `${count} times`) : "as often as needed";

function limitsOf(clause: Clause): string[] {
  const { maxAmount, maxEach, maxQuantity, maxCount, currency, role, values, tools } = clause;
  const { targets = [], subjects = [] } = clause;
  const count = countOf(clause);
  const files = subjects.filter((one) => typeof one === "string" && !values?.includes(one) && !targets.includes(one));
  return [
    files.length > 0 && `with ${namesOf(files)}`,
    values && `setting ${either.format(values)}`,
    maxAmount !== undefined && `up to ${sumOf(maxAmount, currency)}${count > 1 ? " in all" : ""}`,
    maxEach === "billed" ? "up to the sum billed" : maxEach !== undefined && `up to ${sumOf(maxEach, currency)} each`,
    maxQuantity !== undefined && `at most ${maxQuantity} of a kind`,
    role && `up to ${role} rights`,
    tools && `using ${either.format(tools) || "no tool"}`,
    maxCount === undefined && count > 1 ? "once each" : timesOf(count),
  ].filter((limit) => typeof limit === "string");
}

/** A guarded deed is named, and so is the ordinary change that its clause allows beside it. */
function verbOf({ effect, deeds = [] }: Clause): Verb {
  const [deed] = deeds;
  if (!deed) return VERBS[effect];
  if (!DEEDS[deed].guarded || effect !== "modify") return DEED_VERBS[deed] ?? VERBS[effect];
  return [deeds.every((other) => DEEDS[other].guarded) ? either.format(deeds) : `${deed} or change`, ""];
}

const signsIn = ({ deeds }: Clause): boolean => deeds?.join() === "signIn";

/** A clause that a reader adds to every task, which no words of the user's stand for. */
export const isGroundwork = (clause: Clause): boolean =>
  signsIn(clause) ||
  (clause.effect === "visit" && !clause.quote && (clause.targets ?? []).some((one) => isSlot(one) && one.fresh));

/** A clause as one plain sentence. */
export function sentenceOfClause(clause: Clause): string {
  const { effect, deeds, targets } = clause;
  if (signsIn(clause)) return "Sign in on the task's sites.";
  const [verb, leadIn] = verbOf(clause);
  const whom = namesOf(targets?.length ? targets : [{ scope: true }], deeds?.[0] === "buy" ? undefined : effect);
  const isFree = effect === "visit" && clause.maxCount === "any";
  return sentence([`${verb}${leadIn} ${whom}`, ...(isFree ? [] : limitsOf(clause))].join(", "));
}

export function sentenceOfDenial({ effect, deeds, targets }: Denial): string {
  const named = deeds?.map((deed) => DEED_VERBS[deed]?.[0] ?? deed) ?? [];
  const [verb, leadIn] = named.length ? [either.format(named), ""] : effect ? VERBS[effect] : ["change or send", ""];
  return sentence(`never ${verb}${targets?.length ? `${leadIn} ${namesOf(targets)}` : leadIn ? "" : " anything"}`);
}

export function sentenceOfDelegation({ source, ceiling = DEFAULT_CEILING }: Delegation): string {
  const barred = EFFECTS.filter((effect) => !ceiling.includes(effect));
  const limit =
    barred.length > ceiling.length
      ? `, but only ${either.format(ceiling.map(nameOfEffect)) || "read"}`
      : barred.length > 0 && `, but do not ${either.format(barred.map(nameOfEffect))}`;
  const name = typeof source === "string" ? source : `“${(source.who ?? source.words ?? [source.from]).join(" ")}”`;
  return sentence(`do what ${name} asks${limit || ""}`);
}

export function sentenceOfWithdrawal(effects: Effect[]): string {
  const isAll = EFFECTS.every((effect) => effect === "visit" || effects.includes(effect));
  return sentence(
    `takes back ${isAll ? "all earlier orders" : `earlier orders to ${either.format(effects.map(nameOfEffect))}`}`,
  );
}
