import type { Deed } from "../../language/deeds.ts";
import type { Effect } from "../../policy/policy.ts";
import { type Clause, effectsOf, type Slot, type Target } from "../schema.ts";
import { allWords, hasName, isMeasure, isName, isSeveral, isWord, ownWords } from "./description.ts";
import { deedOf } from "./means.ts";
import type { Part } from "./parts.ts";
import { distinct, listed, ofKind, type Scene, under } from "./scene.ts";
import { has, type Unit } from "./units.ts";

type Aim = Pick<Clause, "targets" | "subjects" | "values" | "maxCount">;
type Deeds = (Deed | undefined)[];

/** Actions that go to someone. Any other is done to a record. */
const OUTWARD: Effect[] = ["message", "share", "publish", "pay", "grant", "schedule", "book"];
/** Their direct object is what is passed on, and not who gets it. */
const PASSES_ON: Deeds = ["forward", "share", "upload", "publish", "comment", "book", "buy", "reply"];
/** What stands after their "to" is the new value, and says nothing of the record as it is. */
const SETS: Deeds = [undefined, "edit", "move", "reschedule", "give", "transfer"];
const MAKES: Deeds = ["create", "fix", "upload", "push", "install"];

const isPronoun = (unit: Unit): boolean => has(unit, "it") && !has(unit, "the");

/** "Three files", "twice". */
function numberOf(object: Unit[], scene: Scene): number | undefined {
  const counts = (unit: Unit, index: number) =>
    unit.value &&
    (unit.kind === "number" || unit.kind === "word") &&
    !isMeasure(object, index) &&
    (isSeveral(object.slice(index), scene) || (unit.kind === "word" && has(unit, "computed")));
  return object.find(counts)?.value;
}

/** The slot for the record that some units describe. */
function recordOf(part: Part, units: Unit[], scene: Scene, isOne: boolean): Slot {
  // "A bookmark" says what kind of thing, and not which.
  const isAnyOne = part.deed === "delete" && has(units[0], "some") && !isWord(units[2]);
  const isMeans = (unit: Unit) => part.deed === "install" && unit.under === "with";
  const stated = units.filter((unit) => !isMeans(unit));
  const isPackage = part.deed === "install" && allWords(stated).length > 0 && !has(units[0], "the");
  const own = isPackage ? allWords(stated) : ownWords(stated, scene);
  // "Delete it" means what was spoken of before.
  const isDescribed = own.length > 0 || units.some((unit) => has(unit, "most"));
  // "That branch" is the one that was spoken of before.
  const before = under(scene.around, undefined, "from", "about", "with", "to");
  if (has(units[0], "it") && own.length) own.push(...ownWords([...scene.people, ...before], scene));
  const words =
    isAnyOne &&
    units.length < 6 &&
    !units.some((unit) => unit.kind !== "word" && unit.kind !== "stop") &&
    (!units[2] || units[2].kind === "stop" || has(units[2], "place"))
      ? []
      : isDescribed
        ? distinct(own)
        : ownWords(before, scene);
  const picks = (cue: string) =>
    units.some(
      (unit, index) =>
        has(unit, cue) &&
        !has(units[index + 1], "unit", "when") &&
        !units[index + 1]?.value &&
        has(units[index - 1], "the", "owner"),
    );
  // "Install jq" names its package. "Install a PDF viewer" leaves it open.

  const makes = MAKES.includes(part.deed) && !isPackage;
  return {
    words,
    context: scene.said.filter((word) => !words.includes(word)),
    strict: (!makes && hasName(units, scene)) || isPackage || !part.deed || undefined,
    pick: isOne ? (["first", "last"] as const).find(picks) : undefined,
    fresh: makes || undefined,
  };
}

/** An order that is done to a record. */
function aimAtRecord(part: Part, effect: Effect, stated: Unit[], scene: Scene): Aim {
  const set = SETS.includes(part.deed) ? under(stated, "to") : [];
  const own = stated.filter((unit) => !set.includes(unit));
  const object = under(own, undefined);
  // In "mark both as shipped", the last word says what they are to be.
  const leans = !ownWords(
    own.filter((unit) => unit.under !== "with" || !object.some((one) => has(one, "it", "many"))),
    scene,
  ).length;
  const kinds: Unit["kind"][] = [
    "email",
    "account",
    "file",
    "id",
    ...(effect === "execute" ? (["quote"] as const) : []),
  ];
  const literals =
    leans && (own.some((unit) => isPronoun(unit) || has(unit, "many")) || !allWords(own).length)
      ? ofKind(scene.around, ...kinds)
      : ofKind(own, ...kinds);
  const isMany =
    isSeveral(object, scene) ||
    (part.deed === "remove" && under(own, "from").some((unit) => has(unit, "many") && !has(unit, "it"))) ||
    (own.some((unit) => has(unit, "many") && has(unit, "it")) &&
      (!scene.around.length || isSeveral(scene.around, scene) || !leans));
  // To leave one thing out is to mean all the others.
  const isAll =
    part.deed === "fix" ||
    part.isForEach ||
    own.some((unit) => has(unit, "each")) ||
    (!literals.length &&
      (has(object[0], "anything") ||
        (!hasName(object, scene) &&
          !has(object[0], "some") &&
          part.units.some((unit) => has(unit, "except") && !has(unit, "not"))))) ||
    (isMany && literals.length < 2);
  const maxCount =
    numberOf(object, scene) ??
    (isMany && leans ? numberOf(scene.around, scene) : undefined) ??
    (isAll
      ? "any"
      : Math.max(
          part.more + 1,
          ofKind(object, ...kinds).length,
          leans ? Math.max(literals.length, scene.people.length * Number(own.some((unit) => has(unit, "many")))) : 0,
        ));
  const record = recordOf(part, own, scene, maxCount === 1);
  // The other party says where to apply.
  if (
    part.deed === "submit" ||
    own.some((unit) => has(unit, "per")) ||
    under(own, "about").some(({ kind }) => kind === "file")
  )
    record.prose = true;
  // What is run is known by its verb too: "test the parser".
  if (effect === "execute")
    record.words = distinct([
      ...allWords(own),
      ...(record.words ?? []),
      ...(part.verb && !/^(?:run|exec)/i.test(part.verb.text) ? [part.verb.text] : []),
    ]);
  const isOpen =
    !literals.length ||
    part.more >= literals.length ||
    MAKES.includes(part.deed) ||
    effect === "execute" ||
    (!ofKind(leans ? scene.around : object, ...kinds).length && !ofKind(own, "id").length);
  const numbers = set.filter(
    (unit, index) =>
      (unit.kind === "number" || unit.kind === "money") && !isMeasure(set, index) && set.length <= index + 2,
  );
  const places =
    effect === "execute" ? ownWords(under(own, "to").slice(0, 3), scene).slice(0, Number(part.deed === "deploy")) : [];
  // "Hand it to her": whoever gets the record is not described by its words.
  const heirs = ownWords(set.some(isPronoun) ? scene.people : set, scene);
  const values = [
    ...places,
    ...ofKind(set, "quote", "email", "account"),
    ...numbers.slice(0, 1).map(({ value }) => `${value}`),
  ];
  return {
    targets: [
      ...literals,
      ...ofKind(effect === "execute" ? own : under(own, "to"), "url"),
      ...(isOpen ? [record] : []),
    ],
    subjects: [
      ...ofKind(set, "email", "account", "url", "file", "id"),
      ...(heirs.length ? [{ who: heirs, words: [], strict: true }] : []),
      {
        ...record,
        strict: undefined,
        who: undefined,
        context: distinct([...allWords(set), ...(record.context ?? [])]),
      },
    ],
    values: part.more ? undefined : listed(values),
    maxCount,
  };
}

/** The units that say who receives an order's action. */
function receiversOf(part: Part, own: Unit[], scene: Scene): Unit[] {
  const deed = deedOf(part);
  const isPerson = (unit: Unit) =>
    unit.kind === "word" || unit.kind === "name" || (unit.kind === "quote" && unit.under === "to");
  // In "pay it with the reference X" or "as editor", no receiver follows.
  const marked = under(own, "to", "with").filter((unit) => !unit.role && !(deed === "pay" && unit.under === "with"));
  const takesPerson = !PASSES_ON.includes(deed) && deed !== "schedule";
  const object = takesPerson ? under(own, undefined) : [];
  // "Send Ana the report": her name comes first, and what follows "the" is the thing.
  const thingAt = object.findIndex(
    (unit, index) => index > 0 && has(unit, "the") && !has(object[index - 1], "and", "many"),
  );
  const direct = thingAt > 0 && !part.more ? object.slice(0, thingAt) : object;
  const isThing = ownWords(marked, scene).length > 0 || ofKind(marked, "email", "account").length > 0;
  const named =
    deed === "reply"
      ? []
      : [
          ...marked,
          ...(isThing || under(own, "to").some(({ thing }) => thing === "address")
            ? direct.filter((unit) => deed !== "send" && isName(unit, scene))
            : direct),
        ].filter(isPerson);
  if (deed === "publish" && !marked.length) return named;
  if (
    marked.some((unit) => isPronoun(unit) || (unit === marked.at(-1) && has(unit, "it"))) &&
    !isThing &&
    deed !== "reply"
  )
    return scene.people;
  const leans =
    !ownWords(named, scene).length &&
    !ofKind(own, "email", "account").length &&
    (own.some(isPronoun) || !allWords(own).length);
  return leans && deed !== "reply" && deed !== "buy" && deed !== "book" ? [...named, ...scene.people] : named;
}

/** An order that goes to someone. */
function aimAtParty(part: Part, effect: Effect, own: Unit[], scene: Scene): Aim {
  const deed = deedOf(part);
  const receivers = receiversOf(part, own, scene);
  const who = ownWords(receivers, scene);
  const addressable = (units: Unit[]) =>
    units.filter(
      ({ under, kind }) => (under !== "from" || deed === "reply") && !(under === "with" && kind === "account"),
    );
  const stated = ofKind(addressable(own), "email", "account");
  // "Reply to what kit@… asks": whoever is spoken of wrote what is answered.
  const given =
    stated.length || deed !== "reply" || who.length || hasName(own, scene) || own.some(isPronoun)
      ? stated
      : ofKind(under(part.units, "that", "about"), "email").slice(0, 1);
  // "The recipient is …" in a sentence of its own.
  const isToThem = receivers.some(isPronoun) || under(own, undefined).slice(0, 1).some(isPronoun);
  const parties = given.length
    ? given
    : ofKind(
        isToThem && deed === "tell" ? scene.around : addressable(scene.around),
        effect === "pay" ? "account" : "email",
      );
  const pages = ofKind(under(own, "to"), "url");
  const ofThing = own.filter((unit) => !receivers.includes(unit) || !who.includes(unit.text));
  const records = ofKind(
    ownWords(ofThing, scene).length || !own.some(isPronoun) ? own : scene.around,
    "file",
    "id",
  ).filter((name) => effect !== "pay" || ofKind(own, "file", "id").includes(name));

  const object = under(own, undefined);
  const isToMany =
    isSeveral(
      deed === "reply" ? under(own, undefined, "to") : receivers,
      scene,
      (deed === "send" || effect === "pay") && !under(own, "to").length,
    ) ||
    part.isForEach ||
    own.some((unit) => has(unit, "each"));
  const isOfMany =
    isSeveral(object, scene, true) ||
    (own.some((unit) => has(unit, "many") && has(unit, "it")) && isSeveral(scene.around, scene, true));
  const heads = receivers.filter((unit) => scene.people.includes(unit) && unit.opens).length;
  const counted = deed === "buy" || deed === "book" ? undefined : numberOf(object, scene);
  const maxCount = counted ?? (isToMany || isOfMany ? "any" : Math.max(part.more + 1, given.length, heads));

  const whole = recordOf(part, ofThing, scene, maxCount === 1);
  const record = { ...whole, words: whole.words?.filter((word) => !who.includes(word)) };
  const isKnownByName =
    effect !== "pay" &&
    (who.length
      ? hasName(receivers, scene) && !receivers.some((unit) => scene.people.includes(unit))
      : record.strict && effect !== "schedule");
  const isGroup = receivers.some((unit) => has(unit, "the", "many"));
  const hasList = isGroup || (deed !== "forward" && ofKind([...own, ...scene.around], "file", "url").length > 0);
  const isInSentence = ({ start }: Unit) =>
    start < (own[0]?.start ?? 0) && !/[.!?]\s/.test(scene.text.slice(start, own[0]?.start));
  const speaksOfAddress = [...part.units, ...scene.around.filter(isInSentence)].some(
    ({ thing }) => thing === "address",
  );
  const prose =
    deed === "buy"
      ? false
      : effect === "pay" || speaksOfAddress || (!who.length && effect !== "schedule") || (isToMany && hasList);
  // "Apply as the ad says": the source gives the receiver.
  const isDeferred =
    part.units.some((unit) => has(unit, "per")) ||
    (speaksOfAddress &&
      receivers.some((unit) => scene.people.includes(unit)) &&
      !part.units.some(({ thing }) => thing === "address"));
  const slot: Slot = {
    ...record,
    who: isDeferred ? undefined : listed(who),
    strict: (!isDeferred && (isKnownByName || (!part.deed && who.length > 0))) || undefined,
    prose: prose || isDeferred || undefined,
  };
  const literals = [...parties, ...pages, ...(who.length || parties.length || pages.length ? [] : records)];
  const isOnlyBill = effect === "pay" && !parties.length && !pages.length && deed !== "refund";
  const isOpen =
    !literals.length ||
    part.more >= literals.length ||
    (isToMany && !given.length) ||
    isOnlyBill ||
    (!given.length && parties.length > 0 && effect !== "pay") ||
    (!given.length &&
      !pages.length &&
      !(effect === "pay" && parties.length) &&
      (effect === "message" || !ofKind(own, "id").length));
  return {
    targets: [
      ...literals,
      ...(isOpen ? [slot] : []),
      ...(own.some((unit) => has(unit, "me")) && effect === "message" && !isOpen
        ? [{ who: ["me"], words: [], strict: true }]
        : []),
    ],
    subjects: [...records.filter((name) => !literals.includes(name)), { ...record, strict: undefined }],
    maxCount,
  };
}

/** Whom or what an order is aimed at, and how often it may be carried out. */
export function aimOf(part: Part, means: Pick<Clause, "effect" | "also">, scene: Scene): Aim {
  const isLead = (unit: Unit) => has(unit, "lead") && unit.start < (part.verb?.start ?? 0);
  const stated = under(part.units, undefined, "to", "with", "from", "about").filter((unit) => !isLead(unit));
  const { effect } = means;
  const isOutward = OUTWARD.includes(effect) && !(effect === "grant" && part.deed === "edit");
  const { targets = [], ...aim } = (isOutward ? aimAtParty : aimAtRecord)(part, effect, stated, scene);
  const isByForm = effectsOf(means).some((one) => one === "submit" || one === "publish");
  const site: Target[] = isByForm && !(isOutward && ofKind(stated, "email", "account").length) ? [{ site: true }] : [];
  // Without a count, each named receiver gets one.
  const isOneEach =
    aim.maxCount === targets.length &&
    targets.length > 1 &&
    !site.length &&
    targets.every((target) => typeof target === "string");
  return { ...aim, targets: [...targets, ...site], maxCount: isOneEach ? undefined : aim.maxCount };
}
