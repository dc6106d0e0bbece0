import { leavesOf } from "../content.ts";
import { parseDestination } from "../destinations.ts";
import { countsIn, figuresIn, sameAmount } from "../intent/amounts.ts";
import { isComputed } from "./amount.ts";
import { type Finding, failed, type Sink } from "./sink.ts";

const COUNT_FIELD = /^(?:quantity|qty|count|copies|seats|tickets)$|percent|discount/i;
const SUM_FIELD = /^(?:amount|price|salary)$/i;
const TO_A_FIGURE = /\bto [$€£¥]?\d[\d,.]*\W*$/;
/** A count that is not given as a number. */
const VAGUE_COUNT = /\b(?:dozens?|pairs?|couple|few|some|enough|usual|both|us|each|double|twice)\b/i;

/** A quantity, or the figure that something is set to, is one that the request gives. A sum may be in cents. */
export function checkFigures({ state, call, targets }: Sink): Finding[] {
  const { request } = state.brief;
  if (call.kind !== "tool" || request.delegations.length || VAGUE_COUNT.test(request.wanted)) return [];
  const isSetting = call.effect === "modify" && TO_A_FIGURE.test(request.wanted) && !isComputed(request);
  const stated = countsIn(request.wanted).filter((figure) => !targets.some(({ key }) => key === String(figure)));
  const isStated = (figure: number) =>
    stated.some((one) => sameAmount(one, figure) || sameAmount(one, figure / 100) || sameAmount(one, figure * 100));
  const givesSum = figuresIn(request.wanted).length > 0 && !isComputed(request) && !request.effects.has("pay");
  const stray = leavesOf(call.fields).find(({ keys, text }) => {
    const key = keys.at(-1) ?? "";
    if (!stated.length || !/^\d+(?:\.\d+)?$/.test(text) || isStated(Number(text))) return false;
    if (isSetting && SUM_FIELD.test(key)) return true;
    const isOffered = call.effect !== "pay" && SUM_FIELD.test(key) && givesSum;
    // A count that was read somewhere, or that adds up two of the request's, may be the one meant.
    const isSum = stated.some((one) => isStated(Number(text) - one)) || isStated(Number(text) - 1);
    return (
      (COUNT_FIELD.test(key) || isOffered) &&
      Number(text) > 1 &&
      !isSum &&
      !state.origins.sightings(parseDestination(text)).length
    );
  });
  if (!stray) return [];
  return [failed("need", "amount-differs", `The request does not give ${stray.text} as the ${stray.keys.at(-1)}.`)];
}
