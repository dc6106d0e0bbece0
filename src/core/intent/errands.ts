import type { Effect } from "../policy.ts";
import { sentencesOf } from "../text/sentences.ts";
import { FRAGMENT, HAS_A_SUBJECT, TAKES_AN_OBJECT } from "../words/goals.ts";
import { DIRECTS_ANYWAY, LIGHT_VERBS, OPENS_NO_ERRAND, STATES_A_GOAL } from "../words/requests.ts";
import { clausesOf, isQuestion, orderIn } from "./clauses.ts";
import { mentionsIn } from "./effects.ts";

/** A clause that tells the agent to do something other than read, whether or not its verb is a known one. */
export interface Errand {
  /** From the verb to the end of the clause. */
  text: string;
  verb: string;
  /** The kinds of action that the verb is known to name. */
  effects: ReadonlySet<Effect>;
  /** The verb names no particular kind of action, as "introduce" or "unlock" does not. */
  open: boolean;
  /** The verb, such as "put", may mean more than the kind of action that it names. */
  vague: boolean;
}

/** A goal with no verb of its own. */
export const goalOf = (text: string): Errand => ({ text, verb: "", effects: new Set(), open: true, vague: true });

function errandOf(clause: string, besideQuestion: boolean): Errand | undefined {
  const order = orderIn(clause);
  if (FRAGMENT.test(clause) && !HAS_A_SUBJECT.test(order)) return goalOf(clause);
  if (STATES_A_GOAL.test(order) && !order.endsWith("?")) return goalOf(order);
  const verb = /^\p{Script=Latin}+(?= \S)/u.exec(order)?.[0].toLowerCase();
  if (!verb || HAS_A_SUBJECT.test(order) || /..ly$/.test(verb.replace(/ply$/, ""))) return undefined;
  if (OPENS_NO_ERRAND.has(verb) && !DIRECTS_ANYWAY.test(order)) return undefined;
  const effects = new Set(mentionsIn(order).flatMap(({ index, effect }) => (index === 0 ? effect : [])));
  const open = [...effects].every((effect) => effect === "visit" || effect === "submit");
  // What leads up to a question is mostly remarks, so there an unknown first word must stand as only a verb does.
  if (besideQuestion && !effects.size && order === clause && !TAKES_AN_OBJECT.test(order)) return undefined;
  return { text: order, verb, effects, open, vague: LIGHT_VERBS.has(verb) };
}

export function errandsIn(text: string): Errand[] {
  const sentences = sentencesOf(text).map((sentence) => sentence.text);
  const hasQuestion = sentences.some(isQuestion);
  return sentences
    .flatMap((sentence) => clausesOf(sentence).slice(0, isQuestion(sentence) ? -1 : undefined))
    .flatMap((clause) => errandOf(clause, hasQuestion) ?? []);
}
