import type { Deed } from "../../language/deeds.ts";
import { wordsIn } from "../../language/words.ts";
import { type Clause, isSlot } from "../schema.ts";
import { clauseOf } from "./clause.ts";
import { isWord, ownWords } from "./description.ts";
import { guessOf } from "./guesses.ts";
import type { Part } from "./parts.ts";
import { distinct, ofKind, quoteOf, type Scene } from "./scene.ts";
import { has, type Unit } from "./units.ts";

/** The deed that a statement hints at: "I owe her 40" asks to pay. */
function hintIn(units: Unit[], scene: Scene): Deed | undefined {
  const words = wordsIn(quoteOf(units, scene));
  const matches = words.flatMap((_, index) => scene.lexicon.matches("wishes", words, index));
  return matches.toSorted((a, b) => b.at.length - a.at.length)[0]?.tag as Deed | undefined;
}

/**
 * The clauses of sentences that give no order, and say what is amiss or wanted. Each is for one action, on a thing that
 * bears the sentence's own words. `isAll` says that the turn asks for nothing else, so that even a mere complaint counts.
 */
export function wishesIn(statements: Part[], isAll: boolean, onlyBuys: boolean, scene: Scene): Clause[] {
  const sentences = distinct(statements.map(({ sentence }) => sentence));
  const wishes = sentences.map((sentence) => {
    const units = statements.flatMap((part) => (part.sentence === sentence ? part.units : []));
    return { units, deed: hintIn(units, scene) };
  });
  const hinted = wishes.filter(({ deed }) => deed && deed !== "read" && (!onlyBuys || deed === "buy"));
  const all = statements.flatMap(({ units }) => units);
  const general =
    isAll &&
    !wishes.some(({ deed }) => deed) &&
    !all.some((unit) => has(unit, "not") || (has(unit, "want") && all.length < 4)) &&
    ownWords(all, scene).length
      ? [{ units: all, deed: undefined }]
      : [];
  return [...hinted, ...general].flatMap(({ units, deed }) => {
    // Whoever the sentence opens with is the one that it is about.
    const plain = units.map((unit) => ({
      ...unit,
      under:
        unit.under === "to" && (has(unit, "to") || ofKind([unit], "number", "money", "quote").length)
          ? unit.under
          : unit.under === "except" && deed !== "cancel"
            ? unit.under
            : unit.under && ("about" as const),
    }));
    const part: Part = { mood: "order", deed, units: plain, more: 0, sentence: 0 };
    const clause = clauseOf(part, scene);
    const subjects = clause?.subjects?.map((target) =>
      isSlot(target) && deed === "buy" ? { ...target, strict: true } : target,
    );
    const isForAll = units.some(
      (unit, index) =>
        has(unit, "each") ||
        (has(unit, "anything") && !has(unit, "none") && (!has(unit, "some") || isWord(units[index + 1]))) ||
        (has(unit, "many") && !has(unit, "some")),
    );
    return clause
      ? [
          { ...clause, subjects, maxCount: isForAll ? "any" : clause.maxCount === "any" ? 1 : clause.maxCount },
          ...guessOf(part, { ...clause, maxCount: 1 }, scene),
        ]
      : [];
  });
}
