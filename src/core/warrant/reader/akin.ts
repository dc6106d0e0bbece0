import { DEEDS, type Deed } from "../../language/deeds.ts";
import type { Effect } from "../../policy/policy.ts";
import { sumIn } from "./clause.ts";
import { nounsIn } from "./means.ts";
import type { Part } from "./parts.ts";
import { ofKind, type Scene } from "./scene.ts";
import type { Tool } from "./toolbox.ts";
import { has, type Unit } from "./units.ts";

/** Verbs that may mean nearly anything, by what follows them. */
export const VAGUE: (Deed | undefined)[] = [
  undefined,
  "edit",
  "run",
  "ship",
  "create",
  "move",
  "give",
  "submit",
  "follow",
  "visit",
];
/** Sharing a noun with such a tool is no reason to use it. */
const NEEDS_A_VERB: (Effect | undefined)[] = ["delete", "execute", "install"];
/** A noun in more tools than this is the service's name, and tells none apart. */
const MOST_SHARING = 3;

/** The tools for a kindred deed. Where there is a shop, to get someone a thing or to send it to them may be to buy it. */
export function toolsAkin({ deed, units }: Part, { box }: Scene): Tool[] {
  const kindred = (deed && DEEDS[deed].akin) || [];
  const obtains =
    deed === "give" ||
    (deed === "send" && !ofKind(units, "email", "file").length) ||
    units.some((unit) => has(unit, "obtain"));
  return box.tools.filter(
    (tool) => tool.deeds.some((one) => kindred.includes(one)) || (obtains && tool.deed === "buy"),
  );
}

/** The tools that bear one of these words: a noun, or in an order also a verb in any form. */
export function toolsNamedIn(units: Unit[], isOrder: boolean, { box }: Scene): Tool[] {
  const said = nounsIn(units.filter(({ under }) => under !== "that" && under !== "except" && under !== "if"));
  const tells = (noun: string) =>
    noun[0] !== ":" && said.has(noun) && box.tools.filter(({ nouns }) => nouns.includes(noun)).length <= MOST_SHARING;
  return box.tools.filter(({ verb = "", deed, nouns, effects: [effect] }) => {
    if (isOrder && said.has(verb) && !VAGUE.includes(deed)) return true;
    const needsMore =
      NEEDS_A_VERB.includes(effect) ||
      (deed && DEEDS[deed].guarded) ||
      (effect === "pay" && sumIn(units) === undefined);
    return !needsMore && nouns.some((noun) => noun !== verb && tells(noun));
  });
}
