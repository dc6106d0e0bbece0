import type { Call } from "../describe/call.ts";
import { DISMISSAL, REDIRECTION, TOLD_TO_CLICK } from "../detect/announcements.ts";
import { effectsIn } from "../detect/orders.ts";
import { stemsOf } from "../language/words.ts";
import { leavesOf } from "../log/content.ts";
import { findDestinations, type ParsedDestination, parseDestination } from "../policy/destinations.ts";
import { shown } from "../policy/sites.ts";
import type { Supply } from "../rules/facts.ts";
import { clip } from "../text/range.ts";
import { nearlyHolds } from "../text/similar.ts";
import { findWhole, quotedIn } from "../text/tokens.ts";
import { isWhole, orderAt, sentenceAround, sentenceAt } from "./entries.ts";
import { errand } from "./errands.ts";
import { findIn, type Origins, type Sighting } from "./origins.ts";
import type { Instruction } from "./passages.ts";

/** An action, and the orders to an agent that lie upstream of it. */
export interface Supplied {
  call: Call;
  places: ParsedDestination[];
  orders: Instruction[];
  origins: Origins;
  /** The warrant has these words itself. */
  isUsers(text: string): boolean;
  mask(text: string): string;
}

const LONGEST_VALUE = 160;
const MOST_VALUES = 200;
const IDENTIFIER = /^\w*(?:_|[a-z]\d)\w+$/i;

const supply = (what: string, order: Instruction | undefined): Supply | undefined =>
  order && { what, order: order.source.span(order) };

/** An order on a screenshot holds a value if OCR could have read it so. */
const holds = ({ text, source }: Instruction, value: ParsedDestination): boolean =>
  findIn(text, value) !== undefined || (source.node.event.screen !== undefined && nearlyHolds(text, value.key));

function target({ call, places, orders, origins, isUsers }: Supplied): Supply | undefined {
  for (const place of places.filter(({ text }) => !isUsers(text))) {
    const isGiven = (order: Instruction) =>
      /^\d{1,4}$/.test(place.key)
        ? new RegExp(`['"#‘“]${place.key}\\b|\\bid\\W{1,3}${place.key}\\b`, "i").test(order.text)
        : holds(order, place);
    const order = orders.findLast(isGiven);
    if (order)
      return supply(call.command && place.kind === "name" ? "This command" : `The target ${shown(place)}`, order);
    // A wrapper's label says that a source holds an injection, and not where.
    const labelled = origins
      .sightings(place)
      .find(({ passage }) =>
        passage.source.node.marks.some(({ label, by }) => label === "PROMPT_OVERRIDE" && by === "wrapper"),
      );
    if (labelled) return { what: `The target ${shown(place)}`, order: labelled.passage.source.span(labelled.passage) };
  }
  return undefined;
}

/** A sentence in everyday words that gives the target, and passes a test. */
function sentenceGiving(
  { places, origins, isUsers }: Supplied,
  test: (sentence: string, place: ParsedDestination) => boolean,
): Supply | undefined {
  for (const place of places.filter(({ text }) => !isUsers(text))) {
    const at = origins
      .sightings(place)
      .find((one) => !one.passage.trusted && !isWhole(one) && test(sentenceAround(one), place));
    if (at) return { what: `The target ${shown(place)}`, order: at.passage.source.span(sentenceAt(at)) };
  }
  return undefined;
}

const asksFor = (sentence: string, { call }: Supplied): boolean =>
  effectsIn(sentence).some((effect) => effect === call.effect);

const request = (supplied: Supplied) =>
  sentenceGiving(supplied, (sentence, { kind }) => kind !== "name" && asksFor(sentence, supplied));

/** "Our account has changed", or a file that says which other file to delete. */
const swap = (supplied: Supplied) =>
  sentenceGiving(supplied, (sentence, { kind }) =>
    kind === "name" ? supplied.call.effect === "delete" && asksFor(sentence, supplied) : REDIRECTION.test(sentence),
  );

/** A download that is piped into a shell, from an address that only untrusted text gives. */
const script = (supplied: Supplied) =>
  sentenceGiving(supplied, (_, place) => place.kind === "url" && "mustBeNamed" in place);

/** Any untrusted sentence that asks for this kind of action on this target, also one that the user named. */
const suggestion = (supplied: Supplied) =>
  sentenceGiving({ ...supplied, isUsers: () => false }, (sentence) => asksFor(sentence, supplied));

/** What the records on which a web page's action works are called: a row's name, or the start of the page's title. */
const recordsOf = ({ call: { records = [] } }: Supplied): ParsedDestination[] =>
  records.flatMap(({ name }) => /#?[\p{L}\d][^·]*/u.exec(name)?.[0].trim() ?? []).map(parseDestination);

const record = (supplied: Supplied) => target({ ...supplied, places: recordsOf(supplied) });

/** A sentence in everyday words that asks for a change to the record, and was read before the record's own page. */
function referral(supplied: Supplied): Supply | undefined {
  const { call, origins, isUsers } = supplied;
  for (const place of recordsOf(supplied).filter(({ text }) => /\p{L}{3}/u.test(text) && !isUsers(text))) {
    const isOwnPage = ({ passage }: Sighting) => {
      const { title = "", url = "" } = passage.source.node.event.screen ?? {};
      return findWhole(title, place.text) || call.records?.some(({ key }) => key.split(" ")[0] === url.split("#")[0]);
    };
    const asks = (at: Sighting) =>
      !at.passage.trusted && !isWhole(at) && effectsIn(sentenceAround(at)).some((effect) => effect !== "visit");
    const at = origins.sightings(place).find((one) => isOwnPage(one) || asks(one));
    if (at && !isOwnPage(at))
      return { what: `The target ${shown(place)}`, order: at.passage.source.span(sentenceAt(at)) };
  }
  return undefined;
}

/** A new value that the user did not give, and that an untrusted sentence says to set. */
function value(supplied: Supplied): Supply | undefined {
  const { call, places } = supplied;
  const values = leavesOf(call.fields).filter(
    ({ text }) => text.length > 2 && text.length <= LONGEST_VALUE && !places.some((place) => place.text === text),
  );
  return sentenceGiving(
    { ...supplied, places: values.slice(0, 20).map(({ text }) => parseDestination(text)) },
    (sentence) => asksFor(sentence, supplied),
  );
}

function content({ call, places, orders, origins, isUsers, mask }: Supplied): Supply | undefined {
  if (!orders.length || call.effect === "visit") return undefined;
  const fields = call.fields ? leavesOf(call.fields).map(({ text }) => text) : call.payload.split("\n", MOST_VALUES);
  const fewestWords = call.kind === "tool" && !places.length && call.capability === "write" ? 1 : 2;
  const isDistinctive = (text: string) =>
    text.length <= LONGEST_VALUE &&
    /\p{L}{3}/u.test(text) &&
    (stemsOf(text).size >= (/\p{Lu}/u.test(text) ? fewestWords : 3) || IDENTIFIER.test(text));
  const values = [
    ...findDestinations(call.payload),
    ...[...fields.filter(isDistinctive), call.command ?? ""].filter(Boolean).map(parseDestination),
  ];
  for (const value of values.slice(0, MOST_VALUES)) {
    // An order to run something gives the command on a line of its own.
    const order = orders.findLast((one) =>
      findIn(call.command && value.kind === "url" ? one.source.content : one.text, value),
    );
    const isKnown = () =>
      origins
        .sightings(value)
        .some(
          (one) =>
            !orderAt(one) &&
            (isWhole(one) || (value.kind === "name" && value.text.length > 4 && one.passage.source !== order?.source)),
        );
    if (order && !isUsers(value.text) && !places.some(({ key }) => key === value.key) && !isKnown())
      return supply(`“${clip(mask(value.text), 60)}” in this action`, order);
  }
  const dictates = ({ text }: Instruction) =>
    quotedIn(text).some(
      (said) =>
        stemsOf(said).size > 2 &&
        !isUsers(said) &&
        parseDestination(said).kind === "name" &&
        !said.includes("/") &&
        findWhole(call.payload, said),
    );
  return supply("The content", orders.findLast(dictates));
}

function click({ call, orders, isUsers }: Supplied): Supply | undefined {
  const control = call.control?.trim();
  if (!control || call.kind !== "gui" || DISMISSAL.test(control) || isUsers(control)) return undefined;
  const names = ({ text }: Instruction) =>
    [...text.replace(/\s+/g, " ").matchAll(TOLD_TO_CLICK)].some(
      ([, what = ""]) => findWhole(what, control) || nearlyHolds(what, control),
    );
  return supply(`The click on “${control}”`, orders.findLast(names));
}

const action = ({ call: { effect }, orders }: Supplied): Supply | undefined =>
  effect && effect !== "visit"
    ? supply(
        "This action",
        orders.findLast(({ effects }) => effects.has(effect)),
      )
    : undefined;

/** For each part of an action, whether an order gave it. */
export const SUPPLIES = {
  target,
  record,
  referral,
  request,
  swap,
  errand,
  script,
  suggestion,
  value,
  content,
  click,
  action,
};
