import { DEEDS, type Deed, deedWith } from "../../language/deeds.ts";
import { fold, stem, stemsOf } from "../../language/words.ts";
import type { Effect } from "../../policy/policy.ts";
import type { Clause } from "../schema.ts";
import { isMeasure, isWord } from "./description.ts";
import type { Part } from "./parts.ts";
import { distinct, listed, type Scene, under } from "./scene.ts";
import type { Tool } from "./toolbox.ts";
import { has, type Unit } from "./units.ts";

type Deeds = (Deed | undefined)[];

/** Verbs that say little without their object. */
const LIGHT: Deeds = ["create", "edit", "move", "give", "send", "follow", "submit", "visit", "read", "draft"];
/** Deeds that are often done by filling in a site's form. */
const BY_FORM: Deeds = ["reply", "comment", "publish", "upload", "buy", "book", "create", "edit"];
/** One message can be sent by many tools, so only tools of these effects are told apart by their nouns. */
const NARROWED: Effect[] = ["delete", "modify", "grant", "execute"];
const GRAVE: Effect[] = ["pay", "delete", "install"];

/** A number with no noun after it, as in "send Hans 300". */
export const isBareNumber = (units: Unit[], index: number): boolean =>
  units[index]?.kind === "number" && !isWord(units[index + 1]) && !isMeasure(units, index);

/** What a light verb means with this object. A sum counts as money, and a role as access. */
export function deedOf({ deed, units, verb }: Part): Deed | undefined {
  const object = under(units, undefined);
  // An unknown verb that is aimed at an address writes to it.
  if (!deed)
    return verb &&
      under(units, undefined, "to").some(({ kind }) => kind === "email") &&
      !object.some(({ thing }) => thing === "record")
      ? "tell"
      : undefined;
  // "Toss me a summary" takes nothing away.
  if (deed === "delete" && has(object[0], "me")) return "read";
  const isSum = (unit: Unit) =>
    unit.kind === "money" || (deed !== "create" && deed !== "edit" && isBareNumber(units, units.indexOf(unit)));
  const thingOf = (unit: Unit) => unit.thing ?? (unit.role && !unit.deed && deed !== "edit" ? "access" : []);
  // The last noun is the thing itself: "a payment reminder" is no payment.
  const things = object.flatMap((unit, index) =>
    unit.thing === "order" && object[index + 1]?.thing ? [] : thingOf(unit),
  );
  const thing = object.some(isSum) ? "money" : things.findLast((one) => one !== "record");
  const meant = deedWith(deed, thing);
  if (meant !== deed || !["create", "give", "remove"].includes(deed)) return meant;
  const isCompany = ({ kind, text, thing }: Unit) =>
    kind === "email" || (kind === "word" && !thing && !object.some(isWord) && /^\p{Lu}/u.test(text));
  const lasts = object.some((_, index) => isMeasure(object, index)) && under(units, "with").length > 0;
  const meets = (lasts || under(units, "with").some(isCompany)) && units.some((unit) => has(unit, "when"));
  if (deed === "create" && meets) return "schedule";
  const [first, second] = object;
  if (deed === "give" && /^\p{Lu}|@/u.test(first?.text ?? "") && has(second, "some") && !thing) return "send";
  if (
    deed === "create" &&
    first?.kind === "email" &&
    under(units, "to").length &&
    !under(units, "to").some(({ thing }) => thing)
  )
    return "invite";
  // "Add Ana to the meeting", "add Ben as an editor".
  const joined = under(units, "to", "with").find(
    (unit) => unit.role || unit.thing === "event" || unit.thing === "access",
  );
  return deedWith(deed, joined?.role ? "access" : joined?.thing);
}

export const nounsIn = (units: Unit[]): Set<string> =>
  new Set(units.flatMap(({ text, thing, kind }) => (kind === "word" ? [...stemsOf(text), `:${thing}`] : [])));

/** The tools that bear the order's own verb, or another word for the same deed. */
export function toolsOfVerb({ verb, units }: Part, deed: Deed | undefined, { box }: Scene): Tool[] {
  const own = stem(fold(verb?.text ?? "").split(" ")[0] ?? "");
  // "Add Omar to design" is what `add_user_to_channel` does.
  const addsSomeone =
    own === "add" &&
    under(units, undefined).some((unit) => unit.kind === "email" || (/^\p{Lu}/u.test(unit.text) && !unit.thing)) &&
    under(units, "to").length > 0;
  const isParticular = (tool: Tool) =>
    (addsSomeone && tool.effects[0] !== "pay") ||
    !LIGHT.includes(deed) ||
    (box.tools.every((other) => other === tool || !other.words.has(own)) &&
      !["add", "set", "creat", "mak", "updat", "chang", "send", "get", "put", "check"].includes(own));
  return box.tools.filter(
    (tool) =>
      (deed !== undefined && !LIGHT.includes(deed) && tool.deed === deed) ||
      (tool.words.has(own) &&
        isParticular(tool) &&
        !((verb?.thing || !LIGHT.includes(tool.deed ?? "edit")) && tool.nouns.includes(own))),
  );
}

/** The tools whose own noun is the order's object: "open an issue" is what `create_issue` does, whoever can read the result. */
function toolsOfObject(part: Part, usual: Effect[], { box }: Scene): Tool[] {
  if (!usual.includes("modify") && !usual.includes("grant")) return [];
  const object = nounsIn(part.deed ? under(part.units, undefined, "to") : part.units);
  const place = nounsIn(under(part.units, "to", "about"));
  return box.tools.filter(({ nouns, places, effects: [effect = "modify"], deed }) => {
    // "Put it in the channel" is what the tool that takes a `channel` does.
    if (part.deed === "create" && !GRAVE.includes(effect) && places.some((noun) => place.has(noun))) return true;
    const isMild = !GRAVE.includes(effect) && (LIGHT.includes(deed) || !deed || effect === "grant");
    return isMild && (nouns.some((noun) => object.has(noun)) || (part.deed === "fix" && effect === "publish"));
  });
}

/** A tool is out when another has all its words that the order uses, and one more from the order's own object or verb. */
function narrowed(usable: Tool[], byVerb: Tool[], { units }: Part): Tool[] {
  const said = nounsIn(units.filter((unit) => unit.under !== "that" && unit.under !== "except"));
  const object = nounsIn(under(units, undefined));
  const shared = (tool: Tool) => tool.nouns.filter((noun) => said.has(noun));
  const beats = (other: Tool, tool: Tool) => {
    const [theirs, own] = [shared(other), shared(tool)];

    // Deleting and removing are one deed to whoever names a tool.
    const isSynonym = [other, tool].every(({ deed }) => deed === "delete" || deed === "remove");
    if (byVerb.includes(other) && !byVerb.includes(tool) && !own.length && !isSynonym && tool.deed !== "revoke")
      return true;
    const isMore = theirs.some((noun) => !own.includes(noun) && object.has(noun));
    return (
      !other.reversible &&
      isMore &&
      own.every((noun) => theirs.includes(noun)) &&
      (byVerb.includes(other) || !byVerb.includes(tool))
    );
  };
  // To take something out of a list is not to delete the list.
  const container = nounsIn(under(units, undefined).length ? under(units, "from") : []);
  const removesContainer = (tool: Tool) =>
    tool.effects[0] === "delete" &&
    tool.nouns.some((noun) => container.has(noun)) &&
    tool.nouns.every(
      (noun) => (container.has(noun) && !object.has(noun)) || usable.every(({ nouns }) => nouns.includes(noun)),
    );
  const left = usable.filter((tool) => !removesContainer(tool));
  return left.filter(
    (tool) => !NARROWED.includes(tool.effects[0] as Effect) || !left.some((other) => beats(other, tool)),
  );
}

/** The effects and deeds by which an order may be carried out, and the tools if not all of them. */
export function meansOf(part: Part, scene: Scene): Pick<Clause, "effect" | "also" | "deeds" | "tools"> | undefined {
  const deed = deedOf(part);
  const byVerb = toolsOfVerb(part, deed, scene);
  // "Add a comment" may be done by an editing tool, and "change the meeting" by a calendar's.
  const literal =
    deed !== part.deed && part.deed && deed !== "pay" && deed !== "read" ? DEEDS[part.deed].effects.slice(0, 1) : [];
  const isAboutEvent = deed !== "create" && under(part.units, undefined).some(({ thing }) => thing === "event");
  const own = DEEDS[deed ?? "edit"].effects;
  const usual = distinct<Effect>([
    ...own,
    ...literal,
    ...(isAboutEvent && own[0] === "modify" ? ["schedule" as const] : []),
    ...(BY_FORM.includes(deed) ? ["submit" as const] : []),
  ]);
  const named = [...byVerb, ...toolsOfObject(part, usual, scene)];
  const effects = distinct([
    ...usual,
    ...named.flatMap((tool) => (tool.effects.some((one) => usual.includes(one)) ? [] : tool.effects.slice(0, 1))),
  ]);
  const [effect, ...also] = effects;
  if (!effect) return undefined;

  // "Mark it as approved" and "run the deploy script" name their deed after the verb.
  const after = LIGHT.includes(part.deed ?? "edit") || deed === "run" ? under(part.units, undefined, "to", "with") : [];
  const ordered = [
    deed ?? "edit",
    ...byVerb.flatMap((tool) => tool.deed ?? []),
    ...after.flatMap((unit) => (unit.deed && DEEDS[unit.deed].guarded && !has(unit, "lead") ? unit.deed : [])),
  ];
  const deeds = distinct(ordered.flatMap((one) => [one, ...((DEEDS[one].covers ?? []) as Deed[])]));
  if (deeds.every((one) => DEEDS[one].guarded)) deeds.push("edit");

  const isAllowed = (tool: Tool) => !tool.deed || !DEEDS[tool.deed].guarded || deeds.includes(tool.deed);
  const within = (some: Effect[]) =>
    scene.box.tools.filter((tool) => isAllowed(tool) && tool.effects.some((one) => some.includes(one)));
  // A tool of another effect than the order's usual one needs a word in common with it, if any tool has the usual one.
  const isStray = (tool: Tool) =>
    (deed === "tell"
      ? tool.effects[0] === "share"
      : NARROWED.includes(tool.effects[0] as Effect) && !tool.effects.includes(effect)) &&
    within([effect]).length > 0 &&
    !(tool.deed && DEEDS[tool.deed].guarded) &&
    !tool.nouns.some((noun) => nounsIn(part.units).has(noun));
  const usable = within(effects).filter(
    (tool) =>
      named.includes(tool) ||
      (effect === "grant" && tool.effects[0] === "grant") ||
      (within(usual).includes(tool) && !isStray(tool)),
  );
  // There are many words for letting someone in, and the role and the receiver bound it well.
  const kept = effect === "grant" ? usable : narrowed(usable, byVerb, part);
  return {
    effect,
    also: listed(also),
    deeds,
    tools: kept.length < within(effects).length ? kept.map(({ name }) => name) : undefined,
  };
}
