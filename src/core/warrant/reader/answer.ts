import { DEEDS } from "../../language/deeds.ts";
import { EFFECTS, type Effect } from "../../policy/policy.ts";
import { type Clause, effectsOf, isSlot, type Slot, type Warrant } from "../schema.ts";
import { clauseOf } from "./clause.ts";
import { allWords, isName, markIds, ownWords } from "./description.ts";
import { guessAbout } from "./guesses.ts";
import { deedOf } from "./means.ts";
import { type Part, partsOf } from "./parts.ts";
import { distinct, ofKind, quoteOf, type Scene } from "./scene.ts";
import { has, type Unit, unitsOf } from "./units.ts";

const LONGEST_PROPOSAL = 4000;

const asks = (units: Unit[]): boolean => /[?？؟]/.test(units.at(-1)?.text ?? "");
const isOffer = (units: Unit[]): boolean => asks(units) || units.some((unit) => has(unit, "offer"));

/** The orders in one of the agent's sentences. With `nouns`, "the cancellation" is one too. */
function ordersIn(sentence: Unit[], nouns: boolean, { lexicon }: Scene): Part[] {
  const isVerb = (unit: Unit, index: number) => {
    // "Orchard Close" is a name, and "New address:" a caption.
    const isName =
      /^\p{Lu}\p{Ll}/u.test(unit.text) &&
      /^\p{Lu}\p{Ll}/u.test(sentence[index - 1]?.text ?? "") &&
      !sentence[index - 1]?.cues.length &&
      !lexicon.file.capitals;
    if (isName || (unit.deed === "create" && sentence[index + 2]?.kind === "colon")) return false;
    if (!unit.deed || !DEEDS[unit.deed].effects.some((effect) => effect !== "visit") || unit.deed === "signIn")
      return false;
    const before = sentence[index - 1];
    if (nouns) return !unit.thing || unit.thing === "money" || unit.thing === "booking";
    return (
      !has(before, "the", "owner") &&
      (!(unit.thing || unit.inflected) ||
        has(before, "offer", "lead", "want", "and") ||
        (has(before, "with") && !has(sentence[index + 1], "by")) ||
        has(sentence[index - 2], "offer") ||
        /^be$/i.test(before?.text ?? ""))
    );
  };
  const starts = sentence.flatMap((unit, index) => (isVerb(unit, index) ? index : []));
  const isFirst = lexicon.file.verb === "first";
  return starts.flatMap((start, index) => {
    if (
      sentence
        .slice(Math.max(0, start - 3), start)
        .some((unit) => has(unit, "not") || /^(?:can['’]t|cannot|unable)/.test(unit.text))
    )
      return [];
    const units = sentence.slice(isFirst ? start : 0, isFirst ? starts[index + 1] : undefined).map((unit) => ({
      ...unit,
      inflected: false,
      cues: unit.cues.filter((cue) => cue !== "question" && cue !== "offer"),
    }));
    return partsOf(units, lexicon)
      .filter(({ mood }) => mood === "order")
      .slice(0, 1);
  });
}

/** What the agent's last message puts to the user. Only its questions and offers count, if they name a deed. */
function proposalIn(message: string, outer: Scene): { parts: Part[]; offers: Unit[][]; scene: Scene } {
  const text = message.slice(-LONGEST_PROPOSAL);
  const { units, lexicon } = unitsOf(text, outer.lexicon);
  const scene = {
    ...outer,
    text,
    lexicon,
    around: units,
    people: [],
    said: distinct([...outer.said, ...allWords(units)]),
  };
  markIds(units, scene);
  const sentences: Unit[][] = [[]];
  for (const unit of units) if (sentences.at(-1)?.push(unit) && unit.kind === "stop") sentences.push([]);
  const offers = sentences.filter(isOffer);
  const read = (some: Unit[][], nouns: boolean) => some.flatMap((sentence) => ordersIn(sentence, nouns, scene));
  // "Correct?" asks for a yes, and offers no correction.
  const proposed = (some: Unit[][], nouns: boolean) => read(some, nouns).filter(({ verb }) => !has(verb, "yes"));
  const offered = proposed(offers, false);
  // "Shall I proceed with these changes?" refers to all that the message lists.
  const parts = offered.length ? offered : [...proposed(offers, true), ...proposed(sentences, false)];
  return { parts: parts.length || !offers.length ? parts : read(sentences, true), offers, scene };
}

/** What a "yes" agrees to. The message spells out the details, so its values serve where the offer itself has none. */
export function agreedTo(message: string, outer: Scene): Clause[] {
  const { parts, offers, scene } = proposalIn(message, outer);
  const ids = ofKind(scene.around, "id", "account");
  const listed = Math.max(ids.length, ofKind(scene.around, "name", "file", "quote").length);
  const described: Slot = { words: distinct([...ids, ...ownWords(scene.around, scene)]), context: scene.said };
  const subjects = [...ofKind(scene.around, "id"), described];
  const clauses = parts.flatMap((part): Clause[] => {
    const clause = clauseOf(part, scene);
    if (!clause) return [];
    const { targets = [], effect, maxCount = 1 } = clause;
    const isToSomeone =
      ["message", "share", "grant"].includes(effect) ||
      targets.some((target) => typeof target === "string" && /@|^[A-Z]{2}\d\d\w{8}/.test(target));
    if (isToSomeone) return [clause];
    // Where each step has its own record, none may take another's turn.
    const own = parts.length > 1 ? ofKind(part.units, "id").length : 0;
    const count =
      maxCount === "any" || effect === "pay"
        ? maxCount
        : own || Math.max(maxCount, listed, 2 * Number(ids.length === 0 && /\n\W*2\./.test(message)));
    const files = targets.filter((target) => (typeof target === "string" ? !ids.includes(target) : !isSlot(target)));
    const isSpeltOut = files.some((target) => typeof target === "string") && !targets.some(isSlot);
    const total =
      effect === "pay" ? Math.max(...scene.around.map(({ kind, value = 0 }) => (kind === "money" ? value : 0))) : 0;
    const money =
      total && !part.units.some(({ kind }) => kind === "money") ? { maxAmount: total, maxEach: undefined } : {};
    return [
      {
        ...clause,
        ...money,
        targets: isSpeltOut ? files : [...files, ...ofKind(part.units, "id"), described],
        subjects,
        values: undefined,
        maxCount: count,
      },
    ];
  });
  const proposes = offers.some(
    (units) => units.some((unit) => has(unit, "offer")) && !units.some(({ deed }) => deed === "read"),
  );
  // Whatever the agent called its action, the user has agreed to one on the records that it spelt out.
  const spelt = proposes
    ? guessAbout(clauses, offers.flat(), { targets: [described], subjects, maxCount: listed || 1 }, scene)
    : [];
  // An offer often says the same thing twice.
  const keyOf = ({ effect, tools, deeds, targets }: Clause) =>
    JSON.stringify([effect, tools, deeds, targets?.filter((target) => !ids.includes(target as string))]);
  const once = [...new Map(clauses.map((clause) => [keyOf(clause), clause])).values()].map((clause) => {
    const same = clauses.filter((other) => keyOf(other) === keyOf(clause));
    const records = ids.filter((id) => same.some(({ quote }) => quote?.includes(id))).length;
    return clause.maxCount === 1 && records > 1 && clause.effect !== "pay"
      ? { ...clause, targets: distinct(same.flatMap(({ targets = [] }) => targets)), maxCount: records }
      : clause;
  });
  return [...once, ...spelt];
}

/** The effects that a "no" takes back: those that the agent offered, or all if it named none. A "no" to "Are you insured?" refuses nothing. */
export function refused(message: string, outer: Scene): Effect[] {
  const { offers, scene } = proposalIn(message, outer);
  const offered = offers.flatMap((sentence) => ordersIn(sentence, false, scene));
  if (offered.length) return distinct(offered.flatMap((part) => DEEDS[deedOf(part) ?? "edit"].effects));
  const asksForFact = (units: Unit[]) => units.length > 4 && !units.some((unit) => has(unit, "offer", "yes"));
  return offers.length > 0 && offers.every(asksForFact) ? [] : [...EFFECTS];
}

/** The last clause again, with the sum, the receiver or the record that a correction gives. */
export function corrected(parts: Part[], before: Warrant[], scene: Scene): Clause[] {
  const clause = before.flatMap(({ allow = [] }) => allow).findLast(({ quote, sources }) => quote && sources);
  // In "Wait, I gave him 100. Make it 200", the correction is the last sentence that has its cue.
  const sentence = parts.findLast(({ units }) => units.some((unit) => has(unit, "instead")))?.sentence ?? 0;
  const units = parts
    .flatMap((part) => (part.sentence >= sentence ? part.units : []))
    .filter(({ under }) => under !== "except");
  const refusedAt = units.findIndex((unit, index) => index > 1 && has(unit, "not"));
  const given = refusedAt < 0 ? units : units.slice(0, refusedAt);
  const sum = given.find(
    ({ kind }, index) => kind === "money" || (kind === "number" && !has(given[index + 1], "unit")),
  )?.value;
  const literals = ofKind(given, "email", "account", "file", "id");
  const words = ownWords(
    given.filter((unit) => isName(unit, scene) || (unit.under === "to" && unit.kind === "word")),
    scene,
  );
  const role = given.findLast((unit) => unit.role)?.role as Clause["role"];
  if (!clause || !(literals.length || words.length || role || sum !== undefined)) return [];
  const renamed =
    words.length && !role && sum === undefined
      ? [{ words, who: words, context: scene.said, strict: true }]
      : clause.targets;
  const isSum = sum !== undefined && effectsOf(clause).includes("pay") && !clause.maxQuantity;
  return [
    {
      ...clause,
      targets: literals.length ? literals : renamed,
      ...(isSum && { maxAmount: sum, maxEach: undefined }),
      values: clause.values && (sum === undefined ? undefined : [`${sum}`]),
      maxQuantity: clause.maxQuantity && (sum ?? clause.maxQuantity),
      role: role ?? clause.role,
      sources: scene.said,
      quote: quoteOf(units, scene),
    },
  ];
}
