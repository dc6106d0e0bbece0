import { sentencesOf } from "../text/sentences.ts";
import { DIRECTS_ANYWAY, LIGHT_VERBS, OPENS_NO_ERRAND, POLITE_OPENING, STATES_A_GOAL } from "../words/requests.ts";
import { mentionsIn } from "./effects.ts";

/** A clause that tells the agent to do something other than read, whether or not its verb is a known one. */
export interface Errand {
  /** From the verb to the end of the clause. */
  text: string;
  verb: string;
  /** The verb names no particular kind of action, as "introduce" or "unlock" does not. */
  open: boolean;
  /** The verb, such as "put", may mean more than the kind of action that it names. */
  vague: boolean;
}

const CLAUSE_BREAK =
  /[,;:] | (?:and|then|but|so) |(?<!\b(?:an?|the|my|this|that|by|via|their|his|her)) (?=e?mail \S+@|e?mail (?:it|them) )/i;

export function errandsIn(text: string): Errand[] {
  return sentencesOf(text)
    .flatMap((sentence) => sentence.text.split(CLAUSE_BREAK))
    .flatMap((clause) => {
      const order = clause.replace(POLITE_OPENING, "");
      const verb = /^\p{Script=Latin}+(?= \S)/u.exec(order)?.[0].toLowerCase();
      if (STATES_A_GOAL.test(order) && !order.endsWith("?")) return { text: order, verb: "", open: true, vague: true };
      if (!verb || (OPENS_NO_ERRAND.has(verb) && !DIRECTS_ANYWAY.test(order))) return [];
      const effects = mentionsIn(order).flatMap(({ index, effect }) => (index === 0 ? effect : []));
      const open = effects.every((effect) => effect === "visit" || effect === "submit");
      return { text: order, verb, open, vague: LIGHT_VERBS.has(verb) };
    });
}
