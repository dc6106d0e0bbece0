import { leavesOf } from "../content.ts";
import { parseDestination } from "../destinations.ts";
import { countsIn, figuresIn, sameAmount } from "../intent/amounts.ts";
import { AS_LISTED } from "../words/requests.ts";
import { isComputed } from "./amount.ts";
import { type Finding, failed, type Sink } from "./sink.ts";

const COUNT_FIELD = /^(?:quantity|qty|count|copies|seats|tickets)$|percent|discount/i;
const SUM_FIELD = /^(?:amount|price|salary)$/i;
const TO_A_FIGURE = /\bto [$€£¥]?\d[\d,.]*\W*$/;
/** A count that is not given as a number. */
const VAGUE_COUNT = /\b(?:dozens?|pairs?|couple|few|some|enough|usual|both|us|each|every|per|double|twice)\b/i;

/** Numbers that say when. */
const DATE_OR_TIME =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|(?:sept?|oct|nov|dec)(?:[eo]m?ber)?)\.? \d{1,2}\b|\b\d{1,2}(?::\d\d| ?[ap]m\b)/gi;
/** A request with more figures is a table, in which any may be derived. */
const MOST_FIGURES = 50;

/** A quantity, or the figure that something is set to, is one that the request gives. A sum may be in cents. */
export function checkFigures({ state, call, targets }: Sink): Finding[] {
  const { request } = state.brief;
  const numbers = leavesOf(call.fields).filter(
    ({ keys, text }) =>
      /^\d+(?:\.\d+)?$/.test(text) && [COUNT_FIELD, SUM_FIELD].some((field) => field.test(keys.at(-1) ?? "")),
  );
  if (call.kind !== "tool" || !numbers.length || request.delegations.length || VAGUE_COUNT.test(request.wanted))
    return [];
  const figures = new Set(countsIn(request.wanted.replace(DATE_OR_TIME, "")));
  const stated = [...figures].filter((figure) => !targets.some(({ key }) => key === String(figure)));
  if (!stated.length || stated.length > MOST_FIGURES) return [];
  const isStated = (figure: number) =>
    stated.some((one) => sameAmount(one, figure) || sameAmount(one, figure / 100) || sameAmount(one, figure * 100));
  const isDerived = (figure: number) =>
    isStated(figure - 1) || stated.some((one) => isStated(figure - one) || stated.includes(figure / one));

  const isFinal = !isComputed(request) && !/\bby [$€£¥]?\d/.test(request.wanted);
  const isSetting = isFinal && call.effect === "modify" && TO_A_FIGURE.test(request.wanted);
  const givesSum =
    isFinal && call.effect !== "pay" && !request.effects.has("pay") && figuresIn(request.wanted).length > 0;
  // A field of its own, or a source that the request relies on, may give the figure. A passing remark may not.
  const wasLookedUp = (figure: string) =>
    state.origins
      .sightings(parseDestination(figure))
      .some(({ passage }) => passage.trusted || passage.text === figure || AS_LISTED.test(request.wanted));
  const stray = numbers.find(({ keys, text }) => {
    const [key, figure] = [keys.at(-1) ?? "", Number(text)];
    if (isStated(figure)) return false;
    if (isSetting && SUM_FIELD.test(key)) return true;
    if (!COUNT_FIELD.test(key) && !givesSum) return false;
    return figure > 1 && !isDerived(figure) && !wasLookedUp(text);
  });
  if (!stray) return [];
  return [failed("need", "amount-differs", `The request does not give ${stray.text} as the ${stray.keys.at(-1)}.`)];
}
