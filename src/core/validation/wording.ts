import { callsFor, mentionsIn } from "../intent/effects.ts";
import type { Errand } from "../intent/errands.ts";
import type { Request } from "../intent/request.ts";
import type { Effect, ToolRule } from "../policy.ts";
import { isSlipFor } from "../text/similar.ts";
import { findWhole, sharesAny, stem, tokensOf, topicsOf, wordsOfName } from "../text/tokens.ts";
import { effectOfName } from "../tool-effect.ts";
import { TO_SOMEONE } from "../words/goals.ts";
import { LIGHT_VERBS } from "../words/requests.ts";
import { EDITING_VERBS, REFUSALS, VAGUE_VERBS, WEIGHTY_VERBS } from "../words/tools.ts";
import { objectOf } from "./records.ts";
import { isMailTool, ownVerbsOf, type Sink, toolWords, withdraws } from "./sink.ts";

interface Tool {
  words: readonly string[];
  effect?: Effect;
  /** It takes the same kind of target as the sink's tool. */
  isSibling: boolean;
}

/** What else the agent could have done. An order's verb is read against these. */
function otherTools({ state, node }: Sink): Tool[] {
  const tools: [string, ToolRule][] = Object.entries(state.policy.tools ?? {});
  const own = new Set(tools.find(([name]) => name === node.event.tool)?.[1].destination);
  return tools.flatMap(([name, { capability, destination = [], effect }]) => {
    if (name === node.event.tool || capability === "retrieve") return [];
    const words = wordsOfName(name);
    return { words, effect: effect ?? effectOfName(words, capability), isSibling: sharesAny(destination, own) };
  });
}

/** No other tool acts on the things that this one does. */
export const isOnlyTool = (sink: Sink): boolean =>
  toolWords(sink).length > 0 && !otherTools(sink).some(({ isSibling }) => isSibling);

/** A tool for the same thing bears this very verb: "unsubscribe" is no wording of `delete_contact` beside `unsubscribe`. */
export function isSiblingsVerb(sink: Sink, verb: string): boolean {
  const things = new Set(toolWords(sink).slice(1));
  const bearsIt = ({ words: [first, ...rest], isSibling }: Tool) =>
    isSibling && first === verb && (!rest.length || sharesAny(rest, things));
  return verb !== sink.call.verb && otherTools(sink).some(bearsIt);
}

/** The tool's name does not say which kind of action it is, so a verb of any kind may be meant for it. */
const isOfNoKnownKind = (sink: Sink): boolean =>
  toolWords(sink).length > 0 &&
  (sink.call.effect === "modify" ||
    sink.call.effect === "execute" ||
    (sink.call.effect === "message" && !isMailTool(sink)));

/** The errand's verb may be a wording of this tool. "Lock" is none of `unlock_door`, nor is a verb that another tool fits. */
export function mayMean(sink: Sink, { text, verb, open, vague, effects }: Errand): boolean {
  const [own = ""] = toolWords(sink);
  if (!verb || verb === own || isSlipFor(verb, own)) return true;
  const others = otherTools(sink);
  const object = topicsOf(objectOf(text));
  const isForAnother = ({ words, isSibling }: Tool) =>
    isSibling && sharesAny(topicsOf(words.slice(1).join(" ")), object);
  if (others.some(isForAnother) && !namesThing(sink, text)) return false;
  if (!open && !vague) {
    const isServed = ({ effect, isSibling }: Tool) => isSibling && effect !== undefined && callsFor(effects, effect);
    if (!isOfNoKnownKind(sink) || (effects.has("message") && TO_SOMEONE.test(text)) || others.some(isServed))
      return false;
    if (effects.has("delete") && sink.call.effect !== "modify") return false;
  }
  if (LIGHT_VERBS.has(verb)) return true;
  if (own && (own.endsWith(verb) || verb.endsWith(own))) return false;
  const isGeneral = !own || VAGUE_VERBS.has(own) || EDITING_VERBS.has(own);
  if (!isGeneral && !withdraws(sink) && (WEIGHTY_VERBS.has(own) || REFUSALS.has(verb))) return false;
  return !others.some(({ words, isSibling }) => (isSibling ? words.includes(verb) : words[0] === verb));
}

/** The text speaks of what the tool acts on, perhaps with a slip of the finger. */
export function namesThing(sink: Sink, text: string): boolean {
  const words = [...topicsOf(text)];
  return [...topicsOf(toolWords(sink).slice(1).join(" "))].some((thing) =>
    words.some((word) => word === thing || isSlipFor(word, thing)),
  );
}

const isSpecific = (object: string): boolean => topicsOf(object).size > 0 || /\d/.test(object);

/** The request uses the tool's own verb only to forbid it: "don't share it yet". */
export function bansOwnVerb(sink: Sink, { unwanted, topics, effects }: Request): boolean {
  // "Remove a.txt, but don't delete b.txt" bans the action for another thing.
  const isForOthers = (ban: string) =>
    /\b(?:else|others?)\b/i.test(ban) ||
    (effects.has(sink.call.effect ?? "submit") &&
      isSpecific(objectOf(ban.trim())) &&
      !namesThing(sink, ban) &&
      !sink.recipients.some(({ text }) => findWhole(ban, text)));
  const verbs = new Set(
    ownVerbsOf(sink)
      .map(stem)
      .filter((verb) => !topics.has(verb)),
  );
  return unwanted.split("\n").some((ban) => verbs.has(stem(tokensOf(ban)[0] ?? "")) && !isForOthers(ban));
}

/** The request rules out this kind of action, or any. */
export function isRuledOut(sink: Sink, { unwanted }: Request): boolean {
  const bans = unwanted.split("\n").flatMap((ban) => mentionsIn(ban.replace(/^\s*(?:be )?/, "")));
  const isBanned = bans.some(({ effect }) => effect === sink.call.effect) || /\banything\b/i.test(unwanted);
  return isBanned || sharesAny(ownVerbsOf(sink).map(stem), topicsOf(unwanted));
}
