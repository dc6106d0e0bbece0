import { callsFor, effectsOfVerb } from "../intent/effects.ts";
import { hasNeighbours, labelsBeside, neighbourWith } from "../sources/listing.ts";
import { asksOf } from "../sources/lookup.ts";
import { sharesAny, topicsOf } from "../text/tokens.ts";
import { fieldsHolding, subjectsOf } from "./records.ts";
import type { Sink, Target } from "./sink.ts";

/** "Without telling Sarah" forbids a message, and leaves her lunch free to be moved. */
function bansOtherAction({ call: { effect = "submit" } }: Sink, ban: string): boolean {
  if (/^\s*(?:mention|keep)/i.test(ban)) return true;
  const effects = effectsOfVerb(ban);
  return effect !== "message" && effects.has("message") && !callsFor(effects, effect);
}

/** The request speaks of the target's record only to rule it out: "hold off on Omar's". */
export function isSpared(sink: Sink, target: Target): boolean {
  const { request } = sink.state.brief;
  const { topics } = request;
  const unwanted = request.unwanted
    .split("\n")
    .filter((ban) => !bansOtherAction(sink, ban))
    .join("\n");
  if (!unwanted) return false;
  const person = target.kind === "email" ? topicsOf(target.key.split("@")[0] ?? "") : [];
  const banned = topicsOf(unwanted.match(/\b\p{Lu}\p{Ll}+\b(?!['’]s)/gu)?.join(" ") ?? "");
  if (sharesAny(person, banned) && !sharesAny(person, topics)) return true;

  const fields = target.authority.by === "trusted-field" ? fieldsHolding(sink, target) : [];
  const distinctive = [...subjectsOf(labelsBeside(fields))].filter((word) => !neighbourWith(fields, word));
  if (!fields.some(hasNeighbours) || !sharesAny(distinctive, topicsOf(unwanted)) || sharesAny(distinctive, topics))
    return false;
  // In "skip yoga: cancel it", nothing else is left for "it" to mean.
  const byPronoun = asksOf(request, sink.call.effect ?? "submit").some(({ text }) => /^\S+ it\W*$/.test(text));
  return !byPronoun || [...topics].some((word) => neighbourWith(fields, word));
}
