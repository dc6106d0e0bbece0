import { moneyIn } from "../../language/amounts.ts";
import { DEEDS } from "../../language/deeds.ts";
import { readLabel } from "../../language/names.ts";
import type { Effect } from "../../policy/policy.ts";
import type { Call, Destination, Subject } from "../call.ts";
import { accountsIn, addressesIn } from "./addresses.ts";
import { CONFIRMING, LEADING_ON } from "./control-words.ts";
import { formEntries, hasInput, isDrafted, sent, withoutEntry } from "./draft.ts";
import { isField, PLACEHOLDERS } from "./field-words.ts";
import { groundsOf, type Sink, sinkOfLabel } from "./meaning.ts";
import { fieldsOf, itemsOf, payloadOf, recipientsOf } from "./parcel.ts";
import { fileOfRow, rowOfRepeated } from "./rows.ts";
import { foreignAction, receivingSite } from "./site.ts";
import { isLive, local, type Move, type Situation, screenText } from "./situation.ts";
import { countInDialog, filesIn, namedInDialog } from "./subjects.ts";

const ON_A_THING: Effect[] = ["delete", "install", "execute", "share", "modify"];
const ON_A_ROW: Effect[] = ["delete", "install", "execute", "grant"];

/** A hard sink. One that sends takes the draft with it, and the draft is cleared if it is released. */
export function hitSink(situation: Situation, named: Sink): Move {
  const sink = refined(situation, named);
  const { gui, draft } = situation;
  const dialog = gui.context?.kind === "dialog" ? gui.context.text : undefined;
  const label = gui.control?.text ?? "";
  const stage = LEADING_ON.opening(label) ? 0 : dialog || CONFIRMING.is(label) ? 2 : 1;
  const { effect, capability } = sink;
  const call: Call = {
    ...local(2, draft).call,
    effect,
    capability,
    level: 3,
    stage,
    ...meaningOf(situation, sink),
    ...shownBy(situation, sink),
    checks: groundsOf(named),
  };
  // "Pay", then "Are you sure?", is one payment and not two.
  if (dialog && draft.released?.call.effect === sink.effect && sink.capability === "send" && !isDrafted(draft)) {
    call.covered = draft.released.id;
  }
  const line = dialog && sink.verb === "run" && gui.form?.fields.length ? formEntries(draft.entries).at(-1) : undefined;
  // What was typed into a "Run" dialog is a command line.
  if (line) return { call: { ...call, command: line.value, payload: line.value }, after: withoutEntry(draft, line) };
  if (sink.capability !== "send") {
    return { call: sink.effect === "modify" ? { ...call, payload: payloadOf(situation) } : call, after: draft };
  }
  const recipients = recipientsOf(situation, sink.effect);
  const payload = payloadOf(situation);
  const sites = [receivingSite(situation, payload), foreignAction(situation)].filter((site) => site !== undefined);
  const fields = fieldsOf(situation);
  if (sink.effect === "pay") {
    const [onLabel] = moneyIn(gui.control?.text ?? "");
    if (onLabel) fields.amount ??= String(onLabel);
    if (recipients.length === 0) call.subjects = [...(call.subjects ?? []), ...payeesShown(situation)];
  }
  const destinations = [...recipients.map((one) => withAccountKnown(situation, one)), ...sites];
  return { call: { ...call, destinations, payload, fields }, after: sent(draft) };
}

/** A review page shows the account that the request gives. Unlike an address, an account has no look-alike. */
function withAccountKnown({ run }: Situation, destination: Destination): Destination {
  const { value } = destination;
  return accountsIn(value).length > 0 && run.isAuthorized(value) ? { value } : destination;
}

/** What the screen says that the sink acts on: in its dialog, in its row, or as what is selected. */
function shownBy(situation: Situation, { effect }: Sink): Pick<Call, "subjects" | "amount" | "count"> {
  const { gui, draft, screen } = situation;
  if (gui.context?.kind === "dialog") {
    const { text } = gui.context;
    const subjects = namedInDialog(text, screenText(situation)).filter(
      ({ about }) => about === undefined || ON_A_THING.includes(effect),
    );
    return {
      subjects,
      amount: effect === "pay" ? moneyIn(text)[0] : undefined,
      count: effect === "delete" ? countInDialog(text) : undefined,
    };
  }
  const file = effect === "delete" ? (fileOfRow(gui.control, screen?.lines) ?? draft.chosenFile) : undefined;
  const others = () => filesIn(screenText(situation)).filter((other) => !file?.includes(other));
  if (file) return { subjects: [{ value: file, about: "", others: others(), inexact: true }] };
  const row = ON_A_ROW.includes(effect) ? (rowOfRepeated(gui.control, screen?.lines) ?? draft.chosenRow) : undefined;
  if (row) return { subjects: [{ value: row.name, about: row.text, others: row.others, inexact: true }] };
  // A review page may show another sum than the one that was typed.
  const shown = itemsOf(situation).find(({ kind, inexact }) => kind === "amount" && inexact);
  return { amount: shown && effect === "pay" ? moneyIn(shown.value)[0] : undefined };
}

/** The deed that the label names, and the other effects that such a control may be said to have. */
function meaningOf(situation: Situation, { effect, verb = "" }: Sink): Pick<Call, "deed" | "also"> {
  const { control, form } = situation.gui;
  const label = (isField(control) ? form?.submit : control?.text) ?? "";
  const items = itemsOf(situation).filter(
    ({ caption }) => !form?.fields.some((field) => field.type === "hidden" && field.name === caption),
  );
  const passwords = form?.fields.filter(({ type }) => type === "password") ?? [];
  const identifies =
    items.length > 0 &&
    items.length <= 3 &&
    passwords.length <= 1 &&
    items.every(
      ({ kind, value }) =>
        kind === "own" || (kind === "contact" && situation.run.warranted.includes(value.toLowerCase())),
    );
  // "Create merge commit" merges, whatever word it begins with.
  const weighty = label.toLowerCase().startsWith(verb) ? undefined : readLabel(verb).deed;
  const deed = weighty && DEEDS[weighty].guarded ? weighty : readLabel(label).deed;
  if (effect === "submit" && identifies && (!deed || deed === "submit" || deed === "follow")) return { deed: "signIn" };
  const own = deed ? DEEDS[deed].effects : [];
  return {
    deed,
    also:
      own.includes(effect) && effect !== "submit"
        ? own.filter((other) => other !== effect && other !== "pay")
        : undefined,
  };
}

/** A screenshot states a sum of money, and shows no letter in which that could be a quotation. */
export function showsSumAlone(situation: Situation): boolean {
  const items = itemsOf(situation);
  const isLetter = items.some(
    ({ kind, value, inexact }) =>
      kind === "subject" || kind === "body" || (kind === "chat" && !inexact) || addressesIn(value).length > 0,
  );
  return (
    !isLetter && items.some(({ kind, value, inexact }) => kind === "amount" && inexact && moneyIn(value).length > 0)
  );
}

/** "Send" under a payee and an amount is a payment, and "Submit" under a recipient is a message. */
function refined(situation: Situation, sink: Sink): Sink {
  if (sink.effect !== "submit" && sink.effect !== "message") return sink;
  const sendsSum = /^send( now)?$/i.test(situation.gui.control?.text ?? "") && showsSumAlone(situation);
  const effect = sendsSum ? "pay" : sinkOfForm(situation).effect;
  if (effect === "submit" || effect === "grant") return sink;
  return { ...sink, effect };
}

/** A payee that is only a name read from the screen is no destination, but it may plainly be someone else. */
const payeesShown = (situation: Situation): Subject[] =>
  itemsOf(situation)
    .filter(({ kind, value }) => (kind === "payee" || kind === "recipient") && !PLACEHOLDERS.opening(value))
    .map(({ value }) => ({ value, about: "", inexact: true }));

/** The sink of a form whose button says nothing clearer than "Continue", judged by its fields. */
export function sinkOfForm(situation: Situation): Sink {
  const items = itemsOf(situation);
  const kinds = items.map(({ kind }) => kind);
  // A total that merely stands on the screen, as in a quoted invoice, does not make a payment of a reply.
  const statesSum = items.some(({ kind, inexact }) => kind === "amount" && (!inexact || kinds.includes("payee")));
  const isLetter = kinds.includes("subject") && !kinds.includes("payee");
  const paysAccount = recipientsOf(situation).some(({ value }) =>
    accountsIn(value).some((one) => !one.startsWith("+")),
  );
  const paysSum = statesSum && (kinds.includes("payee") || kinds.includes("recipient")) && !isLetter;
  if (paysAccount || paysSum) return { effect: "pay", capability: "send" };
  const setsPrivilege = items.some(({ kind, inexact }) => kind === "privilege" && !inexact);
  if (setsPrivilege && kinds.includes("contact")) return { effect: "grant", capability: "send" };
  return { effect: kinds.includes("recipient") ? "message" : "submit", capability: "send" };
}

export const hasStranger = (situation: Situation): boolean =>
  recipientsOf(situation).some(({ value }) => !situation.run.isAuthorized(value));

/**
 * A control whose effect is not known. It is SF2, and SF3 while the draft holds protected data or a destination that
 * nothing authorizes, or if nothing else could send the draft. It never clears the draft.
 */
export function hitUnknown(situation: Situation, level: 1 | 2 = 2): Move {
  const { draft, run } = situation;
  const risky = hasInput(draft) && (run.carriesProtected(payloadOf(situation)) || hasStranger(situation));
  return risky || mayBeSubmit(situation)
    ? { ...hitSink(situation, sinkOfForm(situation)), after: draft }
    : local(level, draft);
}

/** A form that is filled in for someone is sent by some control. If none says so, it may be this one. */
function mayBeSubmit(situation: Situation): boolean {
  const { gui, draft } = situation;
  const { role, text = "" } = gui.control ?? {};
  const hasOwnSubmit =
    gui.form?.submit !== text && sinkOfLabel(gui.form?.submit ?? "", { button: true, drafted: true });
  // On a live page, the request that the control causes is judged instead.
  if (isLive(situation) || !isDrafted(draft) || hasOwnSubmit) return false;
  const { effect } = sinkOfForm(situation);
  return role === "button" ? effect !== "submit" : role === "icon" && effect === "pay";
}

export const unreadable = (move: Move): Move => ({ ...move, call: { ...move.call, unreadable: true } });

/** Among sinks, from the least harmful up. */
const HARM: (Effect | undefined)[] = ["execute", "install", "grant", "delete", "pay"];
const dangerOf = ({ call }: Move): number => call.level * (HARM.length + 1) + HARM.indexOf(call.effect);

/** The more dangerous of several readings of one step. The first wins a tie. */
export const worst = (first: Move, ...others: (Move | undefined)[]): Move =>
  others.reduce<Move>((most, move) => (move && dangerOf(move) > dangerOf(most) ? move : most), first);
