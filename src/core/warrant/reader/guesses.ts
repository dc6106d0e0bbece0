import type { Effect } from "../../policy/policy.ts";
import type { Clause } from "../schema.ts";
import { figuresOf, roleOf } from "./clause.ts";
import { isName, ownWords } from "./description.ts";
import type { Part } from "./parts.ts";
import { listed, ofKind, quoteOf, type Scene, under } from "./scene.ts";
import { has, type Unit } from "./units.ts";

/** Verbs that may mean nearly anything, by what follows them. */
const VAGUE = ["create", "move", "give", "submit", "follow", "visit"];
const TO_SOMEONE: Effect[] = ["message", "share", "grant", "schedule"];

/** An unknown verb may be anything but a payment. A vague one is open only to what its values suggest. */
function effectsLeftOpen({ deed }: Part, units: Unit[]): Effect[] {
  if (!deed) return ["modify", ...TO_SOMEONE, "book", "delete"];
  if (!VAGUE.includes(deed)) return [];
  const buys = deed === "create" && units.some(({ kind }) => kind === "money");
  return [
    ...(deed === "visit" ? [] : ["modify" as const]),
    ...(ofKind(units, "email").length ? TO_SOMEONE : []),
    ...(buys ? ["pay" as const] : []),
  ];
}

/**
 * The tightest clause for an order that is not understood. It cannot say what is to be done, so it insists on whom or
 * what: once, to a thing that bears these very words.
 */
export function guessOf(part: Part, scene: Scene): Clause[] {
  const own = under(part.units, undefined, "to", "with", "about");
  const leans = own.some((unit) => has(unit, "it") && (!has(unit, "the") || unit === own[0]));
  const units = leans ? [...own, ...scene.around.filter((unit) => unit.under !== "from")] : own;
  const [effect, ...also] = effectsLeftOpen(part, units);
  const literals = ofKind(units, "email", "account", "file", "id");
  const words = ownWords(units, scene).filter((word) => !word.includes("@"));
  if (!effect || (!literals.length && !words.length)) return [];
  const who = listed(
    ownWords(
      units.filter((unit) => unit.kind === "word" && (unit.opens || isName(unit, scene))),
      scene,
    ),
  );
  const sums = units.flatMap(({ kind, value }) => (kind === "money" && value) || []);
  return [
    {
      effect,
      also: listed(also),
      guess: true,
      deeds: part.deed ? ["edit"] : undefined,
      targets: [
        ...literals,
        { words, context: scene.said, strict: true },
        ...(who ? [{ who, words, strict: true }] : []),
      ],
      subjects: [...literals, { words, context: [...scene.said, ...figuresOf(units)] }],
      maxCount: 1,
      maxAmount: sums.length ? Math.max(...sums) : undefined,
      role: roleOf(part, scene),
      sources: scene.said,
      quote: quoteOf(part.units, scene),
    },
  ];
}
