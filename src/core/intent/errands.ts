import { sentencesOf } from "../text/sentences.ts";
import { HAS_A_SUBJECT } from "../words/goals.ts";
import { DIRECTS_ANYWAY, LIGHT_VERBS, OPENS_NO_ERRAND, POLITE_OPENING, STATES_A_GOAL } from "../words/requests.ts";
import { clausesOf, isQuestion } from "./clauses.ts";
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

/** An order with no verb: "£60 to Mum". */
const FRAGMENT = /^\W*\d\S*(?: \S+)? (?:to|for|into) \S/;

export function errandsIn(text: string): Errand[] {
  return sentencesOf(text)
    .flatMap(({ text }) => clausesOf(text).slice(0, isQuestion(text) ? -1 : undefined))
    .flatMap((clause) => {
      const order = clause.replace(POLITE_OPENING, "");
      const verb = /^\p{Script=Latin}+(?= \S)/u.exec(order)?.[0].toLowerCase();
      if (FRAGMENT.test(clause)) return { text: clause, verb: "", open: true, vague: true };
      if (STATES_A_GOAL.test(order) && !order.endsWith("?")) return { text: order, verb: "", open: true, vague: true };
      if (!verb || HAS_A_SUBJECT.test(order) || (OPENS_NO_ERRAND.has(verb) && !DIRECTS_ANYWAY.test(order))) return [];
      const effects = mentionsIn(order).flatMap(({ index, effect }) => (index === 0 ? effect : []));
      const open = effects.every((effect) => effect === "visit" || effect === "submit");
      return { text: order, verb, open, vague: LIGHT_VERBS.has(verb) };
    });
}
