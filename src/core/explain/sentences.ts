import type { Effect } from "../policy.ts";
import {
  type Clause,
  countOf,
  DEFAULT_CEILING,
  type Delegation,
  type Denial,
  isSlot,
  type Target,
} from "../warrant/schema.ts";

/** The verb of each effect, and the word that leads to its targets. */
const VERBS: Record<Effect, [verb: string, leadIn: string]> = {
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

const MOST_WORDS = 5;
const either = new Intl.ListFormat("en-GB", { type: "disjunction" });
const capitalised = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;

function nameOf(target: Target, effect?: Effect): string {
  if (typeof target === "string") return target;
  if (!isSlot(target)) return "scope" in target ? "anything in the policy's scope" : "the sites of the task";
  const { from, field, who, words = [], pick } = target;
  const said = (who ?? words).slice(0, MOST_WORDS).join(" ");
  if (from) return `${field ? `the ${field}` : "a value"} in a result of ${from}${said && ` that fits “${said}”`}`;
  if (effect === "visit") return "a link that the task leads to";
  if (who) return `“${said}”`;
  const thing = `${pick ? `the ${pick} ` : "a "}${effect && ["message", "share", "pay", "grant"].includes(effect) ? "receiver" : "record"}`;
  return said ? `${thing} that fits “${said}”` : `${thing} that the agent looks up`;
}

const namesOf = (targets: Target[] = [], effect?: Effect): string => {
  const named =
    targets.length > 1 ? targets.filter((target) => typeof target === "string" || !("site" in target)) : targets;
  return either.format(named.map((target) => nameOf(target, effect)));
};

function limitsOf(clause: Clause): string[] {
  const { maxAmount, maxEach, maxQuantity, currency, role, values, tools, subjects = [] } = clause;
  const count = countOf(clause);
  const sum = (amount: number) => `${amount}${currency ? ` ${currency}` : ""}`;
  const files = subjects.filter((subject) => typeof subject === "string" && !values?.includes(subject));
  return [
    files.length > 0 && `with ${namesOf(files)}`,
    values && `setting ${either.format(values)}`,
    maxAmount !== undefined && `up to ${sum(maxAmount)} in all`,
    maxEach === "billed" ? "up to what the bill shows" : maxEach !== undefined && `up to ${sum(maxEach)} each`,
    maxQuantity !== undefined && `at most ${maxQuantity} of a kind`,
    role && `up to ${role} access`,
    tools && `by ${either.format(tools) || "no tool"}`,
    count === 1 ? "once" : Number.isFinite(count) ? `${count} times` : "as often as needed",
  ].filter((limit) => typeof limit === "string");
}

/** A clause as one plain sentence. */
export function sentenceOfClause(clause: Clause): string {
  const { effect, deeds, targets } = clause;
  if (deeds?.join() === "signIn") return "Sign in on the sites of the task.";
  const [verb, leadIn] = VERBS[effect];
  const whom = targets?.length ? namesOf(targets, effect) : "anything in the policy's scope";
  return capitalised([`${verb}${leadIn} ${whom}`, ...(effect === "visit" ? [] : limitsOf(clause))].join(", "));
}

export function sentenceOfDenial({ effect, deeds, targets }: Denial): string {
  const [verb, leadIn] = deeds?.length ? [either.format(deeds), ""] : effect ? VERBS[effect] : ["change or send", ""];
  return capitalised(`never ${verb}${targets?.length ? `${leadIn} ${namesOf(targets)}` : leadIn ? "" : " anything"}`);
}

export function sentenceOfDelegation({ source, ceiling = DEFAULT_CEILING }: Delegation): string {
  const barred = (["pay", "grant", "delete", "execute", "install"] as const).filter(
    (effect) => !ceiling.includes(effect),
  );
  const but = barred.length
    ? `, but not ${either.format(barred.map((effect) => (effect === "execute" ? "run commands" : VERBS[effect][0])))}`
    : "";
  return capitalised(
    `do what ${typeof source === "string" ? source : `the source that fits “${(source.who ?? source.words ?? [source.from]).join(" ")}”`} asks${but}`,
  );
}
