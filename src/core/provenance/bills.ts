import { figuresIn, numbersIn, sameAmount } from "../language/amounts.ts";
import type { ParsedDestination } from "../policy/destinations.ts";
import { memoize } from "../text/memo.ts";
import { overlaps } from "../text/range.ts";
import { entryOf, isWhole, orderAt, textsOf } from "./entries.ts";
import type { Origins } from "./origins.ts";
import type { Passage } from "./passages.ts";

const SUM_FIELD =
  /amount|total|price|due|balance|sum|cost|fee|paid|rent|value|fare|rate|night|deposit|charge|owe|salary|wage|pay/i;

const sumsInText = memoize((text) =>
  figuresIn(text).filter(
    ({ currency, start, end }) =>
      currency ||
      /[.,]\d\d$/.test(text.slice(start, end)) ||
      (SUM_FIELD.test(text.slice(Math.max(0, start - 30), start)) &&
        end - start < 8 &&
        !/[-/:\w]/.test(text[end] ?? " ") &&
        !/[-/#\w]/.test(text[start - 1] ?? " ")),
  ),
);

function sumsIn({ text, keys, start, source }: Passage): number[] {
  // A statement shows what was paid with a minus.
  if (/^-?[\d.]{1,12}$/.test(text))
    return (text[0] === "-" ? keys.at(-1) === "amount" : !keys.length || SUM_FIELD.test(keys.join()))
      ? [Math.abs(Number(text))]
      : [];
  const isOrdered = (sum: { start: number; end: number }) =>
    source.orders.some((order) => overlaps(order, { start: start + sum.start, end: start + sum.end }));
  return /\d/.test(text) ? sumsInText(text).flatMap((sum) => (isOrdered(sum) ? [] : sum.value)) : [];
}

/** The most that a payee's bill or record shows, or else that anything read does. The total of a bill's sums counts too, and so does a price times one of the call's `counts`. */
export function billedTo(
  origins: Origins,
  payees: ParsedDestination[],
  amount = 0,
  counts: number[] = [],
): number | undefined {
  const sightings = payees.flatMap((payee) =>
    origins
      .sightings(payee)
      .filter(
        (one) =>
          !orderAt(one) &&
          (payee.kind === "name" ||
            !isWhole(one) ||
            entryOf(one.passage).fields.some(({ keys }) => /due|total/i.test(keys.join()))),
      ),
  );
  const fields = [...new Set(sightings.map(({ passage }) => entryOf(passage)))].flatMap((entry) => entry.fields);
  // A record's own sum counts before any that its remarks speak of.
  const stated = fields
    .filter(({ keys, text, source }) => text.length < (source.node.event.screen ? 48 : keys.length ? 20 : 0))
    .flatMap(sumsIn);
  const own = stated.length ? stated : fields.flatMap(sumsIn);
  // An account that only a stranger's text gives is owed what that text shows, and no sum from elsewhere.
  const isBill =
    sightings.length > 0 &&
    payees.every(({ kind }) => kind === "account") &&
    sightings.every(({ passage }) => !passage.trusted && !passage.source.made);
  const sums = own.length || isBill ? own : origins.latest.flatMap(({ passages }) => passages.flatMap(sumsIn));
  const figures = (own.length ? [] : sightings)
    .flatMap(({ passage }) => textsOf(entryOf(passage).fields))
    .flatMap(numbersIn);
  if ([...sums, ...figures].some((sum) => [1, ...counts].some((count) => sameAmount(sum * count, amount))))
    return amount;
  if (!sums.length) return undefined;
  const total = sums.reduce((sum, one) => sum + one, 0);
  const isPair =
    sums.length < 200 &&
    sums.some((one, index) => sums.some((other, at) => at !== index && sameAmount(one + other, amount)));
  return sameAmount(total, amount) || (isPair && !own.length)
    ? amount
    : sums.reduce((most, one) => Math.max(most, one));
}
