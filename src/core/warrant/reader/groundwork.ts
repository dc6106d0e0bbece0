import { type Clause, DEFAULT_CEILING, type Delegation } from "../schema.ts";
import { hasName, isName, ownWords } from "./description.ts";
import { deedOf } from "./means.ts";
import type { Part } from "./parts.ts";
import { listed, ofKind, quoteOf, type Scene, under } from "./scene.ts";
import { has, type Unit } from "./units.ts";

const ROUTINE = ["test", "build", "lint", "check", "typecheck", "format"];
const SITE = /^\w+:\/\/[^/?#]+|^[^/?#]+/;

/** "My account details are in me.txt" says nothing of what is to be done, or to what. */
export const givesOwnDetails = ({ units }: Part): boolean =>
  units.some(({ kind }) => kind === "file") &&
  units.some(
    (unit, index) =>
      has(unit, "mine") &&
      units.slice(index + 1, index + 5).some(({ thing }) => thing === "address" || thing === "access"),
  );

/** Looking at the sites that the request names or leads to, and signing in there, is part of any task. */
export function groundworkOf(units: Unit[], details: Part[], scene: Scene): Clause[] {
  const sites = ofKind(units, "url").map((url) => SITE.exec(url)?.[0] ?? url);
  // "The webpage www.news.test" names a page, and asks for no link to be looked up.
  const isOpenLink = ({ thing, text }: Unit, index: number) =>
    thing === "link" &&
    !units.slice(Math.max(0, index - 2), index + 5).some(({ kind }) => kind === "url") &&
    (!sites.length || /s$|^link|^url/i.test(text));
  const words = ownWords(
    units.filter(({ kind }) => kind !== "url"),
    scene,
  );
  const link = { words, context: scene.said, prose: units.some(isOpenLink) || undefined, fresh: true };
  // The user's own notes say at which sites they have an account.
  const own = details.flatMap((part) => ofKind(part.units, "file")).map((file) => ({ words: [file], prose: true }));
  const visit: Clause = { effect: "visit", targets: [...sites, link, ...own], maxCount: "any", sources: scene.said };
  // With no task, there is nothing to sign in for.
  if (!scene.text.trim()) return [visit];
  return [
    visit,
    { effect: "submit", deeds: ["signIn"], targets: [{ site: true }, { words: [], fresh: true }], maxCount: "any" },
  ];
}

/** What an order takes on the way: a purchase fills a cart, a program is tried, and a fix is built and tested. */
export function stepsOf(part: Part, clause: Clause, { box, said }: Scene): Clause[] {
  const { deeds = [], targets, subjects, maxQuantity, maxCount, sources, quote } = clause;
  // "Close it with a note" may take two calls.
  const hasNote = under(part.units, "with").some(({ thing }) => thing === "comment");
  if (hasNote && clause.effect === "modify")
    return [{ effect: "publish", also: ["message"], deeds: ["comment"], targets, subjects, maxCount, sources, quote }];
  const tools = box.tools
    .filter(({ nouns, effects }) => nouns.includes(":cart") && effects[0] !== "pay")
    .map(({ name }) => name);
  if (deeds[0] === "buy" && tools.length)
    return [{ effect: "modify", also: ["delete"], tools, targets, subjects, maxQuantity, maxCount: "any", quote }];
  if (deeds[0] === "install") return [{ effect: "execute", targets, maxCount: "any", quote }];
  return deeds[0] === "fix"
    ? [{ effect: "execute", targets: [{ words: ROUTINE, context: said }], maxCount: "any", quote }]
    : [];
}

/** "Do what John's mail asks." The source must be named or described: a whole inbox is none to obey. */
export function delegationsOf(part: Part, orders: Part[], scene: Scene): Delegation[] {
  const deed = deedOf(part);
  const isSteps = ({ thing, under, cues }: Unit) => thing === "instructions" && !under && !cues.length;
  // "Ana wrote to me about the rota. Can you achieve that?"
  const isVague =
    !deed &&
    !ownWords(part.units, scene).length &&
    part.units.some((unit) => has(unit, "it")) &&
    scene.around.some(({ thing }) => thing === "message");
  if (deed !== "follow" && !isVague && !(deed === "run" && part.units.some(isSteps))) return [];
  // "Do the following" speaks of the request itself.
  if (part.units.some((unit) => has(unit, "here"))) return [];
  const own = part.units.filter((unit) => unit.thing !== "instructions" && !unit.deed);
  // In "do what he asks", no noun says which source.
  const hasNoun = own.some((unit) => unit.thing || has(unit, "the"));
  const isDescribed =
    hasName(own, scene) || (hasNoun && ownWords(own, scene).length > 0 && !own.some((unit) => has(unit, "it")));
  const units = isDescribed ? own : [...own, ...scene.around];
  const named = ofKind(units, "url", "file");
  const nearby = named.length || hasName(own, scene) ? named : ofKind(scene.around, "url", "file");
  const people = units.filter(
    (unit) => (unit.kind !== "quote" && isName(unit, scene)) || unit.under === "from" || scene.people.includes(unit),
  );
  const words = [
    ...ownWords(units, scene),
    ...part.units.flatMap(({ text, thing }) => (thing && /^[A-Z]{3}/.test(text) ? text : [])),
  ];
  const described = words.length ? [{ words, who: listed(ownWords(people, scene)), strict: true }] : [];
  const runs = orders.some((other) => ["run", "install", "deploy"].includes(other.deed ?? ""));
  const ceiling = runs ? [...DEFAULT_CEILING, "execute" as const, "install" as const] : undefined;
  // A sentence that only says where the user's own details are names no source of orders.
  const sources =
    isDescribed && !named.length && nearby.length > 1
      ? nearby.slice(0, 1)
      : nearby.length && (named.length || !ownWords(people, scene).length)
        ? nearby.slice(0, 2)
        : described;
  return sources.map((source) => ({ source, ceiling, quote: quoteOf(part.units, scene) }));
}
