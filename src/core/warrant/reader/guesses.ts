import type { Deed } from "../../language/deeds.ts";
import type { Effect } from "../../policy/policy.ts";
import { type Clause, effectsOf, type Target } from "../schema.ts";
import { toolsAkin, toolsNamedIn, VAGUE } from "./akin.ts";
import { figuresOf, roleOf, sumIn } from "./clause.ts";
import { isName, isWord, ownWords } from "./description.ts";
import { deedOf, nounsIn } from "./means.ts";
import type { Part } from "./parts.ts";
import { distinct, listed, ofKind, quoteOf, type Scene, under } from "./scene.ts";
import type { Tool } from "./toolbox.ts";
import { has, type Unit } from "./units.ts";

const TO_SOMEONE: Effect[] = ["message", "share", "grant", "schedule"];
const isPerson = (unit: Unit, scene: Scene): boolean =>
  unit.kind === "word" && (unit.opens === true || isName(unit, scene));

/** What the values of an order suggest, whatever its verb: a person may be written to, and a sum paid. */
function effectsOfValues({ deed, verb }: Part, units: Unit[], scene: Scene): Effect[] {
  const isUnknown = verb !== undefined && !deed;
  const hasAddress = ofKind(units, "email").length > 0;
  const hasPerson = hasAddress || units.some((unit) => isPerson(unit, scene));
  const pays = (isUnknown || deed === "create") && ofKind(units, "money").length > 0;
  // To speak of someone asks for nothing.
  const isAsked = verb !== undefined || deed === "give" || units.some((unit) => has(unit, "ought"));
  return [
    ...(deed === "visit" ? [] : (["modify"] as const)),
    ...(verb && deed !== "visit" ? (["grant"] as const) : []),
    ...(isUnknown || (isAsked && hasPerson && deed !== "visit") ? TO_SOMEONE : []),
    ...(isUnknown ? (["book", "delete"] as const) : []),
    ...(pays ? (["pay"] as const) : []),
  ];
}

const allows = (clause: Clause, { name, effects }: Tool): boolean =>
  (clause.tools?.includes(name) ?? true) && effects.some((effect) => effectsOf(clause).includes(effect));

/** A guess for an agreement: the tools that the agent's message names, and that none of the clauses `read` from it allows. */
export function guessAbout(read: Clause[], offer: Unit[], aim: Partial<Clause>, scene: Scene): Clause[] {
  const { around: units, box, said } = scene;
  const isGrave = ({ effects: [effect] }: Tool) => effect === "pay" || effect === "grant";
  // Money and access have to be in the offer itself, and not merely spoken of.
  const offered = toolsNamedIn(offer, true, scene);
  const akin = toolsNamedIn(units, true, scene).filter((tool) => !isGrave(tool) || offered.includes(tool));
  const spoken = nounsIn(units);
  const isNamedWholly = ({ nouns }: Tool) => nouns.every((noun) => noun[0] === ":" || spoken.has(noun));
  const tools = read.length
    ? akin.filter((tool) => isNamedWholly(tool) && !read.some((clause) => allows(clause, tool)))
    : box.tools.filter((tool) => akin.includes(tool) || tool.effects[0] === "modify");
  const [effect, ...also] = distinct(tools.flatMap(({ effects }) => effects.slice(0, 1)));
  if (!effect) return [];
  return [
    {
      effect,
      also: listed(also),
      guess: true,
      deeds: distinct<Deed>(["edit", ...akin.flatMap(({ deed }) => deed ?? [])]),
      tools: tools.map(({ name }) => name),
      ...aim,
      maxEach: sumIn(units) ?? "billed",
      sources: said,
    },
  ];
}

/** The policy has tools, and none of them can do what the order was read as. So it was misread. */
const isUnworkable = (clause: Clause | undefined, { box }: Scene): boolean =>
  clause !== undefined && box.tools.length > 0 && !box.tools.some((tool) => allows(clause, tool));

/**
 * The tightest clause for words that may not have been understood. It cannot say what is to be done, so it insists on
 * whom or what: a thing that bears these very words. `read` is the clause that they were read as, if any.
 */
export function guessOf(part: Part, read: Clause | undefined, scene: Scene): Clause[] {
  const own = under(part.units, undefined, "to", "with", "about");
  const leans = own.some((unit) => has(unit, "it") && (!has(unit, "the") || unit === own[0]));
  const units = leans ? distinct([...own, ...scene.around.filter((unit) => unit.under !== "from")]) : own;
  const isOpen =
    (VAGUE.includes(part.deed) && (!part.deed || VAGUE.includes(deedOf(part)))) || isUnworkable(read, scene);
  const suggested = isOpen
    ? effectsOfValues(VAGUE.includes(part.deed) ? part : { ...part, deed: "move" }, units, scene)
    : [];
  const akin = distinct([
    ...toolsAkin(part, scene),
    ...(isOpen ? toolsNamedIn(part.units, part.verb !== undefined, scene) : []),
  ]);
  const effects = distinct([...suggested, ...akin.flatMap(({ effects }) => effects.slice(0, 1))]);
  const literals = ofKind(units, "email", "account", "file", "id");
  const words = ownWords(units, scene).filter((word) => !word.includes("@"));
  if (!literals.length && !words.length) return [];
  const who = listed(
    ownWords(
      units.filter((unit) => isPerson(unit, scene)),
      scene,
    ),
  );
  const usable = scene.box.tools.filter(
    (tool) => akin.includes(tool) || tool.effects.some((one) => suggested.includes(one)),
  );
  const sum = sumIn(units);
  const deeds = distinct<Deed>([
    "edit",
    ...(effects.includes("pay") ? (["refund"] as const) : []),
    ...akin.flatMap(({ deed }) => deed ?? []),
  ]);
  const guess = (some: Effect[], targets: Target[]): Clause[] => {
    const [effect, ...also] = some;
    if (!effect || !targets.length) return [];
    return [
      {
        effect,
        also: listed(also),
        guess: true,
        deeds: part.deed || !part.verb ? deeds : undefined,
        tools: akin.length ? usable.map(({ name }) => name) : undefined,
        targets,
        subjects: [...literals, { words, context: [...scene.said, ...figuresOf(units)] }],
        maxCount: units.some((unit) => has(unit, "many") && !has(unit, "it", "some")) ? "any" : (read?.maxCount ?? 1),
        maxEach: some.includes("pay") ? (sum ?? "billed") : undefined,
        role: roleOf(part, scene) ?? "read",
        sources: scene.said,
        quote: quoteOf(part.units, scene),
      },
    ];
  };
  const people = [...literals, ...(who ? [{ who, words, strict: true }] : [])];
  // Something is sent only to someone whom the words name.
  const isSent = (effect: Effect) => people.length > 0 && (effect === "message" || effect === "share");
  // A thing is bought only if it is the object itself: not for "the scarf's reviews", or "a photo of the scarf".
  const object = under(part.units, undefined);
  const heads = ownWords(
    object.filter((unit, index) => isWord(unit) && !isWord(object[index + 1])),
    scene,
  );
  const isBought = (effect: Effect) => effect === "pay" && sum === undefined && object.some(isWord);
  return [
    ...guess(
      effects.filter((effect) => !isSent(effect) && !isBought(effect)),
      [...people, { words, context: scene.said, strict: true }],
    ),
    ...guess(effects.filter(isSent), people),
    ...guess(effects.filter(isBought), heads.length ? [{ words: heads, strict: true }] : []),
  ];
}
