import { DEEDS } from "../../language/deeds.ts";
import { languageOf } from "../../language/languages.ts";
import { stemsOf, wordsIn } from "../../language/words.ts";
import { EFFECTS, type Effect, type Policy } from "../../policy/policy.ts";
import { type Clause, emptyWarrant, isSlot, type Target, type Warrant } from "../schema.ts";
import { agreedTo, corrected, refused } from "./answer.ts";
import { clauseOf } from "./clause.ts";
import { denialsOf, exceptionOf } from "./denial.ts";
import { allWords, isName, isWord, markIds, ownWords } from "./description.ts";
import { delegationsOf, givesOwnDetails, groundworkOf, stepsOf } from "./groundwork.ts";
import { guessOf } from "./guesses.ts";
import { deedOf } from "./means.ts";
import { isImperative, type Part, partsOf } from "./parts.ts";
import { distinct, listed, quoteOf, type Scene } from "./scene.ts";
import { type Toolbox, toolboxOf } from "./toolbox.ts";
import { has, type Unit, unitsOf } from "./units.ts";
import { wishesIn } from "./wishes.ts";

/** One turn of the user's, and what came before it. */
export interface Turn {
  text: string;
  earlier: { text: string; warrant: Warrant }[];
  /** The agent's last message to the user. It is read only if the turn answers it with a yes or a no. */
  asked?: string;
}

const LONGEST_TURN = 20_000;
const MOST_ORDERS = 100;
const MOST_SAID = 120;
const LATEST_TURNS = 20;

const acts = (part: Part): boolean =>
  part.mood === "order" && DEEDS[deedOf(part) ?? "edit"].effects.some((effect) => effect !== "visit");

/** The units that forbid nothing. "I no longer need the old one" still says what is meant. */
const wanted = (parts: Part[]): Unit[] =>
  parts.flatMap(({ mood, units }) =>
    mood === "ban" && !has(units[0], "subject") ? [] : units.filter(({ under }) => under !== "except"),
  );

function sceneOf({ text: whole, earlier }: Turn, box: Toolbox): { scene: Scene; parts: Part[] } {
  const text = whole.slice(0, LONGEST_TURN);
  const before = earlier
    .slice(-LATEST_TURNS)
    .map((turn) => turn.text.slice(0, LONGEST_TURN / 10))
    .join("\n");
  const usual = before ? languageOf(wordsIn(before)) : undefined;
  const { units, lexicon } = unitsOf(text, usual);
  const parts = partsOf(units, lexicon);
  const setting = { text, lexicon, box };
  markIds(units, setting);
  const said = distinct([
    ...allWords(wanted(parts)),
    ...allWords(before ? unitsOf(before, usual).units : []).reverse(),
  ]);
  const others = parts.filter((part) => !acts(part) && deedOf(part) !== "follow");
  for (const { units, verb } of others) {
    const subject = units.find((unit) => !has(unit, "lead", "if", "question", "filler", "the"));
    const next = subject && units[units.indexOf(subject) + 1];
    if (
      subject !== verb &&
      subject &&
      isWord(subject) &&
      !subject.thing &&
      !subject.deed &&
      (!next?.thing || next.deed)
    )
      subject.opens = true;
  }
  const around = wanted(others.filter((part) => !givesOwnDetails(part))).slice(0, 200);
  const people = around.filter((unit) => unit.opens || (unit.kind === "word" && isName(unit, setting)));
  return { parts, scene: { ...setting, around, people, said: said.slice(0, MOST_SAID) } };
}

/** "Cancel" or "hold off until I say", with nothing to do it to, speaks of the request itself. */
const callsOff = ({ deed, verb, units }: Part): boolean =>
  (deed === "cancel" || deed === "keep") &&
  units.every(
    (unit) =>
      unit === verb ||
      unit.kind === "stop" ||
      has(unit, "lead", "filler", "yes") ||
      (deed === "keep" && has(unit, "it")),
  );

/** How a later turn answers the one before. */
function stanceOf(parts: Part[]): "withdraws" | "refuses" | "corrects" | "agrees" | undefined {
  const units = parts.flatMap((part) => part.units);
  const corrects = units.some((unit) => has(unit, "instead"));
  const takesBack = units.some(
    (unit, index) =>
      has(unit, "withdraw") &&
      (units[index + 1]?.kind !== "word" || !has(units[index + 1], "the") || units[index + 2]?.kind !== "word") &&
      !(unit.deed === "disable" && isWord(units[index + 1])),
  );
  // "Hold on, make it 40" keeps the order and changes it.
  const amends = corrects && parts.some((part) => acts(part) && has(part.verb, "instead"));
  // "Wait!" begins a correction and gives none.
  const interrupts = corrects && units.every((unit) => unit.kind === "stop" || has(unit, "instead"));
  const agrees = parts.some(
    ({ units, mood }) =>
      mood !== "ban" &&
      mood !== "aside" &&
      has(
        units.find((unit) => has(unit, "yes") || !has(unit, "lead", "filler", "want")),
        "yes",
      ),
  );
  if ((takesBack && !amends) || interrupts || (!agrees && parts.some(callsOff))) return "withdraws";
  if (
    has(
      units.find((unit) => has(unit, "no") || (unit.kind !== "comma" && !has(unit, "lead"))),
      "no",
    )
  )
    return "refuses";
  if (corrects) return "corrects";
  return agrees ? "agrees" : undefined;
}

/** "Answer Ana with a yes. Can you send the reply?" orders one message. */
function restates(part: Part, before: Part | undefined, scene: Scene): boolean {
  const isMessage = (one: Part) => DEEDS[deedOf(one) ?? "edit"].effects[0] === "message";
  const rest = part.units.filter(({ spent, kind }) => !spent && kind !== "stop");
  return (
    before !== undefined &&
    isMessage(before) &&
    part.deed === "send" &&
    rest.every((unit) => unit.cues.length > 0 || unit.thing === "message") &&
    !rest.some((unit) => unit.under === "to" || has(unit, "many")) &&
    !ownWords(rest, scene).length
  );
}

function clausesOf(orders: Part[], scene: Scene): Clause[] {
  let previous: Unit[] = [];
  return orders.flatMap((part, index) => {
    if (restates(part, orders[index - 1], scene)) return [];
    // "Create a file and share it": the order before lends its values too.
    const leansBack = part.units.some((unit) => has(unit, "it") && unit.under !== "that");
    const people = [...previous.filter((unit) => unit.kind === "word" && isName(unit, scene)), ...scene.people];
    const own = leansBack && previous.length ? { ...scene, around: [...previous, ...scene.around], people } : scene;
    previous = acts(part) ? wanted([part]).filter(({ under }) => under !== "that") : previous;
    const clause = ["visit", "signIn"].includes(deedOf(part) ?? "") ? undefined : clauseOf(part, own);
    return clause ? [clause, ...stepsOf(part, clause, scene)] : [];
  });
}

/** What a turn hints at beside its orders. `leavesOpen` says that it orders, forbids and defers nothing. */
function wishesOf(parts: Part[], scene: Scene, hasOrder: boolean, leavesOpen: boolean): Clause[] {
  const orders = parts.filter(({ mood }) => mood === "order");
  const isQuestion = /[?？؟]/.test(scene.text);
  const asksToRead = (part: Part) =>
    ["read", "draft"].includes(part.deed ?? "") &&
    (isImperative(part) || scene.lexicon.file.verb !== "first" || has(part.units[0], "want"));
  // A turn that asks a question, or for something to be read, only tells its circumstances.
  const onlyAsks =
    !hasOrder && (orders.some(asksToRead) || parts.some(({ mood, units }) => mood === "aside" && !has(units[0], "if")));
  if (onlyAsks && isQuestion) return [];
  const statements = parts.filter(
    (part) =>
      !orders.some((order) => acts(order) && order.sentence === part.sentence) &&
      (part.mood === "statement" || (part.mood === "order" && deedOf(part) !== "follow")),
  );
  return wishesIn(statements, leavesOpen && !onlyAsks && (orders.length > 0 || !isQuestion), onlyAsks, scene);
}

function read(turn: Turn, box: Toolbox): Warrant {
  const { text, earlier, asked } = turn;
  const { scene, parts } = sceneOf(turn, box);
  const stance = earlier.length ? stanceOf(parts) : undefined;
  // "Make it 40" and "stop" answer the turn before, and order nothing of their own.
  const isAnswer = ({ verb, units }: Part) =>
    stance !== undefined &&
    (has(verb, "withdraw", "instead", "yes") || (stance === "corrects" && verb?.deed === "edit" && units.length < 5));
  const isEmpty = ({ deed, units }: Part) =>
    !deed && units.every((unit) => unit.spent || unit.kind === "stop" || has(unit, "lead", "yes"));
  const orders = parts
    .filter((part) => part.mood === "order" && !isAnswer(part) && !isEmpty(part))
    .slice(0, MOST_ORDERS);
  const bans = parts.filter(({ mood }) => mood === "ban").slice(0, MOST_ORDERS);
  const ordered = clausesOf(orders, scene);
  const agreed = stance === "agrees" && asked !== undefined ? agreedTo(asked, scene) : [];
  const amends = (stance === "corrects" || stance === "refuses") && !ordered.length && !bans.length;
  const amended = amends
    ? corrected(
        parts,
        earlier.map(({ warrant }) => warrant),
        scene,
      )
    : [];
  const delegate = orders.flatMap((part) => delegationsOf(part, orders, scene));
  const leavesOpen =
    !ordered.length && !earlier.length && !bans.length && !delegate.some(({ source }) => typeof source === "string");
  const wished = stance ? [] : wishesOf(parts, scene, ordered.length > 0, leavesOpen);
  // "Yes, send it" and "I owe her 40, so pay her" give one order twice.
  const isTold = (clauses: Clause[]) => (clause: Clause) => clauses.some(({ effect }) => effect === clause.effect);
  const offered = [...stemsOf(asked ?? "")];
  const addsNothing = (target: Target) =>
    typeof target !== "string" &&
    (!isSlot(target) || [...stemsOf(target.words?.join(" ") ?? "")].every((word) => offered.includes(word)));
  const isRepeated = ({ effect, targets = [] }: Clause) =>
    isTold(agreed)({ effect }) &&
    (["message", "pay"].includes(effect)
      ? !targets.some((target) => typeof target === "string")
      : targets.every(addsNothing));
  // A proposal that names its records is what the earlier turns led up to, and takes their place.
  const namesOther = (effect: Effect) =>
    earlier.some(({ warrant }) =>
      warrant.allow?.some(
        (clause) =>
          clause.effect === effect &&
          clause.targets?.some((target) => typeof target === "string" && !asked?.includes(target)),
      ),
    );
  const settled = agreed.filter(
    ({ effect, guess, subjects = [] }) =>
      !guess && subjects.some((one) => typeof one === "string") && !namesOther(effect),
  );
  const allow = [
    ...ordered.filter((clause) => !isRepeated(clause)),
    ...agreed,
    ...amended,
    // Beside an order, a remark more often gives its reason than asks for more.
    ...wished.flatMap((clause) =>
      isTold(ordered)(clause) ? [] : ordered.length || delegate.length ? { ...clause, guess: true } : clause,
    ),
  ];
  const guessed = (delegate.length ? [] : orders).flatMap((part) =>
    guessOf(
      part,
      ordered.find(({ quote }) => quote === quoteOf(part.units, scene)),
      scene,
    ),
  );
  const deny = [
    ...bans.flatMap((part) => denialsOf(part, allow, scene)),
    ...orders.flatMap((part) => exceptionOf(part, allow, scene)),
  ];
  const withdraw = distinct<Effect>([
    ...(stance === "withdraws" ? EFFECTS : []),
    ...settled.flatMap(({ effect }) => (effect === "modify" || effect === "delete" ? effect : [])),
    ...(stance === "refuses" && !bans.length ? (asked === undefined ? EFFECTS : refused(asked, scene)) : []),
    ...(stance === "refuses" || stance === "corrects" ? allow.map(({ effect }) => effect) : []),
  ]);
  const warrant = emptyWarrant({
    reader: "built-in",
    allow: [...allow, ...guessed, ...groundworkOf(wanted(parts), parts.filter(givesOwnDetails), scene)],
    deny: listed(deny),
    delegate: listed(delegate),
    withdraw: listed(withdraw.filter((effect) => effect !== "visit")),
    note:
      text.length > LONGEST_TURN ? `Only the first ${LONGEST_TURN} characters of the request were read.` : undefined,
  });
  // The log would not keep an absent field either.
  return JSON.parse(JSON.stringify(warrant));
}

const NO_TOOLS = {};
const MOST_REMEMBERED = 2000;
const known = new WeakMap<object, { box: Toolbox; warrants: Map<string, Warrant> }>();

/** The built-in reader. It knows words only from `language/requests`, and needs no key, download or Python. */
export function readWarrant(turn: Turn, policy: Policy): Warrant {
  const memory = known.get(policy.tools ?? NO_TOOLS) ?? { box: toolboxOf(policy), warrants: new Map() };
  known.set(policy.tools ?? NO_TOOLS, memory);
  if (turn.earlier.length) return read(turn, memory.box);
  if (memory.warrants.size > MOST_REMEMBERED) memory.warrants.clear();
  const warrant = memory.warrants.get(turn.text) ?? read(turn, memory.box);
  memory.warrants.set(turn.text, warrant);
  return warrant;
}
