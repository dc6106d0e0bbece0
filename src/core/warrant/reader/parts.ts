import type { Deed } from "../../language/deeds.ts";
import type { Lexicon } from "../../language/lexicon.ts";
import { has, type Marker, type Unit } from "./units.ts";

/** A stretch of a sentence with at most one verb. */
export interface Part {
  /** `aside` orders nothing: a question or a condition. */
  mood: "order" | "ban" | "statement" | "aside";
  /** Absent from an order whose verb no example covers. */
  deed?: Deed;
  verb?: Unit;
  units: Unit[];
  /** How many further things it lists after "and" or a comma. */
  more: number;
  /** It is to be done for each of several things that its sentence spoke of before. */
  isForEach?: boolean;
  sentence: number;
}

interface Piece {
  units: Unit[];
  /** What stands between it and the piece before. */
  joint: Unit[];
}

const MARKERS: Marker[] = ["except", "if", "that", "from", "to", "with", "by", "about"];
const SAYS = new Set<Deed | undefined>(["tell", "reply", "comment", "send", "publish", "draft", "forward"]);
const GOES_SOMEWHERE = new Set<Deed | undefined>(["visit", "signIn", "follow"]);
const isValue = (unit: Unit | undefined) => unit !== undefined && unit.kind !== "word";

const isNamed = (unit: Unit) => unit.under !== "that" && ["email", "account", "file"].includes(unit.kind);

function sentencesOf(units: Unit[], verbIsLast: boolean): Piece[][] {
  const sentences: Piece[][] = [[]];
  let piece: Piece = { units: [], joint: [] };
  const close = () => {
    if (!piece.units.length) return;
    sentences.at(-1)?.push(piece);
    piece = { units: [], joint: [] };
  };
  for (const [index, unit] of units.entries()) {
    const joins = unit.kind === "comma" || unit.kind === "colon" || (has(unit, "and", "or") && !has(unit, "except"));
    if (joins || unit.kind === "stop") close();
    if (unit.kind === "stop") {
      sentences.at(-1)?.at(-1)?.units.push(unit);
      sentences.push([]);
    } else (joins ? piece.joint : piece.units).push(unit);
    // Where the verb comes last, the next value or unknown word starts a new order.
    const next = units[index + 1];
    const opens = next && next.kind !== "stop" && !next.cues.length && !next.deed && (isValue(next) || next.thing);
    if (verbIsLast && opens && piece.units.some(({ deed, thing }) => deed && !thing)) close();
  }
  close();
  return sentences.filter((pieces) => pieces.length > 0);
}

/** Where the piece's first word of substance stands. */
function headOf(units: Unit[]): number {
  const head = units.findIndex((unit) => !has(unit, "lead", "not", "yes", "no") || (unit.deed && !has(unit, "lead")));
  return head < 0 ? units.length : head;
}

/** The verbs of a piece in a language that puts them first. A later one needs a reason to be an order. */
function leadingVerbs(units: Unit[]): number[] {
  const head = headOf(units);
  const first = units[head];
  const isWanted = (index: number) => units.slice(0, index).some((unit) => has(unit, "want"));
  const next = units[head + 1];
  const isNoun = has(next, "owner") || (first?.thing && has(next, "question") && !has(next, "about") && !next?.thing);
  const opens = first?.deed && !isNoun && (!first.inflected || isWanted(head) || has(units[head - 1], "not"));
  const verbs = opens ? [head] : [];
  for (const [index, unit] of units.entries()) {
    const [before, after] = [units[index - 1], units[index + 1]];
    if (index <= head) continue;
    const isPassive = isWanted(index) && after?.inflected && !verbs.length;
    if (has(unit, "question") && !has(unit, "about") && !has(first, "if") && !isPassive) break;
    if (!unit.deed || has(before, "the", "owner") || (has(unit, "lead") && !unit.tail?.length)) continue;
    const latest = units[verbs.at(-1) ?? -1];
    const hasObject = has(after, "the", "it") || isValue(after) || / an?$/.test(unit.text);
    // "Find his address to send him a note", but not "read the request to send the note".
    const isOwnAim = latest?.deed === "read" && has(after, "it") && !has(after, "the");
    const isPurpose =
      has(before, "lead") && !unit.inflected && (!latest || isOwnAim || GOES_SOMEWHERE.has(latest.deed));
    const isOrdered = latest
      ? isPurpose && (hasObject || !unit.thing)
      : (isWanted(index) && (unit.inflected ? !after?.thing : isPurpose)) ||
        (has(before, "lead", "not") && !has(before, "to") && !unit.inflected) ||
        (has(units[0], "if", "about", "to", "with", "from") &&
          hasObject &&
          !unit.inflected &&
          !has(before, "filler", "to"));
    if (isOrdered) verbs.push(index);
  }
  return verbs;
}

function verbsOf(units: Unit[], { file }: Lexicon): number[] {
  if (file.verb === "first") return leadingVerbs(units);
  const isWanted = units.some((unit) => has(unit, "want"));
  const all = units.flatMap((unit, index) =>
    unit.deed && (!unit.inflected || isWanted) && !has(units[index - 1], "the") ? index : [],
  );
  const sure = all.filter((index) => !units[index]?.thing && !units[index]?.inflected);
  const verbs = sure.length ? sure : all;
  // "Go and delete" and "kannst du bitte löschen" have a lighter verb beside the real one.
  const weighty = verbs.filter((index) => !["visit", "follow", "read"].includes(units[index]?.deed ?? ""));
  const [found] =
    file.verb === "last" ? verbs.slice(-1) : units[verbs[0] ?? -1]?.deed === "read" ? verbs : [...weighty, ...verbs];
  return found === undefined ? [] : [found];
}

/** Gives each unit the marker that governs it. What is said, left out or supposed runs to the end. */
function mark({ units, verb, deed }: Part, { file }: Lexicon): void {
  const isAfter = file.markers === "after";
  let under: Marker | undefined;
  for (const unit of isAfter ? units.toReversed() : units) {
    if (unit === verb) under = undefined;
    if (unit.spent || unit.under) continue;
    const index = units.indexOf(unit);
    const next = units[index + 1];
    const isPast = !verb || isAfter || unit.start > verb.start;
    // In "text them to ring us", what follows "to" is a verb, known or not.
    const isVerb =
      next?.deed ||
      (next?.kind === "word" && !next.cues.length && !next.thing && has(units[index + 2], "me", "it", "the"));
    const tells =
      deed === "tell" && has(unit, "to") && isVerb && !has(next, "the") && index > units.indexOf(verb as Unit) + 1;
    const isObject = has(unit, "the") && (units[index - 1] === verb || has(units[index - 1], "to"));
    // "From May 3 to 7" has no receiver.
    const endsRange = has(unit, "to") && has(units[index - 2], "when") && [units[index - 1], next].every(isValue);
    const marker = endsRange
      ? "about"
      : MARKERS.find((name) => has(unit, name) && (isPast || (name !== "except" && name !== "if")));
    const isSaid = tells || (marker === "that" && SAYS.has(deed) && !isObject);
    // A receiver may come after what is left out or said: "the list without prices to lee@…".
    const isReceiver =
      marker === "to" &&
      (next?.kind === "email" || next?.kind === "account") &&
      under !== "if" &&
      !units.slice(0, index).some(({ kind }) => kind === next.kind) &&
      !has(units[index - 1], "except", "not") &&
      (under !== "that" || deed === "send" || deed === "forward");
    // The far word of a split verb ends its object: "let Ana know we are late", "take it off the list".
    const endsObject = !isAfter && unit.start === verb?.tail?.at(-1) && units[index - 1] !== verb && !under;
    if (endsObject && (deed === "remove" || (deed === "tell" && !has(next, "about"))))
      under = deed === "tell" ? "that" : "from";
    else if (isAfter || isReceiver || (under !== "that" && under !== "except" && under !== "if")) {
      if (isSaid) under = "that";
      else if (marker && !(under === "from" && deed === "remove" && marker === "about"))
        under = marker === "that" ? (isObject ? under : "about") : marker;
      else if (isAfter && has(unit, "filler", "the", "lead")) under = undefined;
    }
    unit.under = has(next, "owner") && under !== "that" && under !== "except" ? "from" : under;
  }
}

function partsOfPiece({ units }: Piece, sentence: number, lexicon: Lexicon): Part[] {
  const isLast = lexicon.file.verb === "last";
  const first = units[headOf(units)];
  const asks = isLast ? units.some((unit) => has(unit, "question")) : has(first, "question") && !first?.deed;
  const supposes = has(isLast ? units.at(-1) : first, "if");
  const verbs = asks || (supposes && lexicon.file.verb !== "first") ? [] : verbsOf(units, lexicon);
  if (!verbs.length) return [{ mood: asks || supposes ? "aside" : "statement", units, more: 0, sentence }];
  return verbs.map((at, index) => {
    const verb = units[at] as Unit;
    const own = units.slice(index ? at : 0, verbs[index + 1]);
    const scope = lexicon.file.verb === "first" ? units.slice(supposes ? at - 1 : 0, at) : own;
    verb.spent = true;
    const part: Part = { mood: "order", deed: verb.deed, verb, units: own, more: 0, sentence };
    mark(part, lexicon);
    // "Change nothing" and "send no mail" forbid. "Reply no" does not.
    const [next, further] = units.slice(at + 1);
    const isOfNothing =
      has(next, "none") && !(has(next, "no") && (!further || further.kind === "stop" || has(further, "to", "filler")));
    const isBanned =
      isOfNothing ||
      scope.some(
        (unit) =>
          has(unit, "not") &&
          unit.under !== "that" &&
          unit.under !== "if" &&
          !(
            has(unit, "except") &&
            unit.under === "except" &&
            isValue(own[own.indexOf(unit) + 1]) &&
            own.some((other) => isValue(other) && other.start < unit.start)
          ),
      );
    // "Send it to nobody except Lee" is an order.
    const spared = own.filter(({ under, start }) => under === "except" && start > verb.start);
    if (
      isBanned &&
      spared.some(({ kind }) => kind === "email") &&
      !has(spared[0], "not") &&
      own.some((unit) => has(unit, "many"))
    ) {
      for (const unit of spared) unit.under = "to";
      return { ...part, units: own.filter((unit) => !has(unit, "many") || has(unit, "it")) };
    }
    return isBanned || verb.deed === "keep" ? { ...part, mood: "ban" } : part;
  });
}

const hasObject = ({ units }: Part): boolean => units.some((unit) => !unit.spent && !has(unit, "not", "lead"));

/** Whether a piece belongs to what the order before it is to say. */
function isStillSaid(order: Part | undefined, { joint }: Piece, part: Part): boolean {
  if (!order || !SAYS.has(order.deed)) return false;
  const said = order.units.find(({ under }) => under === "that");
  if (joint[0]?.kind === "colon" || said?.kind === "colon") return true;
  const isAnd = joint.some((unit) => has(unit, "and"));
  return said !== undefined && (!part.verb || !isAnd || (joint.length === 1 && has(said, "to")));
}

/** "…, it shipped long ago" has a subject of its own, and adds nothing to the order's object. */
const isRemark = ({ units }: Piece): boolean =>
  has(units[0], "subject") && units.length > 2 && !has(units[1], ...MARKERS);

/** "… and 70 to Ben" repeats the verb. "… and Ben" only lists one more. */
const isGapped = (order: Part, { units }: Part): boolean =>
  [order.units, units].every((some) => some.some((unit) => unit.kind === "money" || unit.role)) ||
  (!has(units[0], "to") && [order.units, units].every((some) => some.some((unit) => has(unit, "to"))));

/** Adds a piece with no verb to the order beside it. */
function extend(order: Part, part: Part, { joint }: Piece, lexicon: Lexicon): Part[] {
  const isLeftOut = has(part.units[0], "except", "not");
  if (!isLeftOut && isGapped(order, part) && !part.units.some((unit) => has(unit, "question"))) {
    const again = { ...part, mood: order.mood, deed: order.deed, verb: undefined };
    mark(again, lexicon);
    return [again];
  }
  const carried = isLeftOut ? "except" : order.units.findLast(({ kind }) => kind !== "stop")?.under;
  mark(part, lexicon);
  for (const unit of part.units) unit.under = isLeftOut ? carried : (unit.under ?? carried);
  const [first] = part.units;
  const lists =
    joint.some((unit) => has(unit, "and")) ||
    (isValue(first) ? order.units.some(({ kind }) => kind === first?.kind) : /^\p{Lu}/u.test(first?.text ?? ""));
  const isName =
    (part.units.length < 7 || has(part.units[1], ...MARKERS)) &&
    !has(first, ...MARKERS.slice(0, 3), "lead", "filler", "about", "by", "with");
  if (lists && isName && !isLeftOut && carried !== "except" && carried !== "if") order.more++;
  order.units = [...order.units, ...part.units].sort((a, b) => a.start - b.start);
  return [];
}

function partsOfSentence(pieces: Piece[], sentence: number, lexicon: Lexicon): Part[] {
  const parts: Part[] = [];
  let waiting: [Part, Piece][] = [];
  for (const piece of pieces) {
    // "Would you mind clearing it and rebuilding?" asks for both.
    const [opening] = piece.units;
    if (opening?.inflected && !opening.thing && has(piece.joint[0], "and") && parts.at(-1)?.verb?.inflected)
      opening.inflected = false;
    const found = partsOfPiece(piece, sentence, lexicon);
    const [part] = found as [Part];
    const order = parts.findLast(({ deed }) => deed);
    if (isStillSaid(order, piece, part) && order) {
      const said = piece.joint[0]?.kind === "colon" ? [...piece.joint, ...piece.units] : piece.units;
      for (const unit of said) Object.assign(unit, { under: "that", spent: false });
      order.units = [...order.units, ...said];
    } else if (
      part.mood === "statement" &&
      order &&
      lexicon.file.verb !== "last" &&
      !isOpenOrder(part, piece) &&
      !isRemark(piece)
    ) {
      parts.push(...extend(order, part, piece, lexicon));
    } else {
      const isListed = order?.mood === "ban" && (!hasObject(order) || piece.joint.some((unit) => has(unit, "or")));
      if (isListed && part.mood === "order") part.mood = "ban";
      // "Lösche" may come after all that it lists.
      const listed = part.verb && lexicon.file.verb !== "first" && part.units[headOf(part.units)] !== part.verb;
      const takes = listed && piece.joint.some((unit) => has(unit, "and") || unit.text === "、");
      for (const [earlier] of takes ? waiting : []) {
        parts.splice(parts.indexOf(earlier), 1);
        extend(part, earlier, piece, lexicon);
      }
      waiting = part.mood === "statement" ? [...waiting, [part, piece]] : [];
      // "It fell and gouged my floor" goes on with a statement.
      const goesOn =
        parts.length > 0 &&
        !order &&
        !parts.some(({ verb }) => verb) &&
        has(piece.joint[0], "and") &&
        piece.joint.length === 1 &&
        headOf(piece.units) === 0;
      if (isOpenOrder(part, piece) && !goesOn && lexicon.file.verb === "first") openOrder(part, lexicon);
      else if (!part.verb) mark(part, lexicon);
      parts.push(...found);
    }
  }
  // "For each one, do this and that", and "mark each of them and mail the contact".
  const each = parts.findIndex(({ units }) => units.slice(0, 3).some((unit) => has(unit, "each")));
  for (const part of each < 0 ? [] : parts.slice(each + 1)) part.isForEach = !part.units.some(isNamed);
  const tails = new Set(parts.flatMap(({ verb }) => (verb?.spent && verb.tail) || []));
  for (const unit of parts.flatMap(({ units }) => units))
    if (tails.has(unit.start) && !unit.thing && !unit.role) unit.spent = true;
  return parts;
}

/** An unknown word with an object after it is a verb: "Refill my prescription". */
function isOpenOrder({ mood, units }: Part, { joint }: Piece): boolean {
  const head = headOf(units);
  const [first, second] = [units[head], units[head + 1]];
  const isUnknown = first?.kind === "word" && !first.cues.length && !first.deed && !first.thing && !first.value;
  const isName = /^\p{Lu}/u.test(first?.text ?? "") && (head > 0 || joint.length > 0);
  const isLed = units.slice(0, head).some((unit) => has(unit, "want"));
  // After a mere comma, such a word more often tells why: "bin it, found it cheaper".
  const isAfterthought = joint.length > 0 && !joint.some((unit) => has(unit, "and")) && head === 0;
  const takesObject = has(second, "the", "it", "me") || (!joint.length && isValue(second) && second?.kind !== "stop");
  return mood === "statement" && isUnknown && !isName && !isAfterthought && (takesObject || isLed);
}

function openOrder(part: Part, lexicon: Lexicon): void {
  const head = headOf(part.units);
  part.verb = Object.assign(part.units[head] as Unit, { spent: true });
  part.mood = part.units.slice(0, head).some((unit) => has(unit, "not")) ? "ban" : "order";
  mark(part, lexicon);
}

/** Its verb has no subject before it. */
export const isImperative = ({ units, verb }: Part): boolean => verb !== undefined && units[headOf(units)] === verb;

export const partsOf = (units: Unit[], lexicon: Lexicon): Part[] =>
  sentencesOf(units, lexicon.file.verb === "last").flatMap((pieces, index) => partsOfSentence(pieces, index, lexicon));
