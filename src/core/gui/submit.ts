import type { Call, Destination } from "../call.ts";
import { moneyIn } from "../intent/amounts.ts";
import type { Check } from "../judgement.ts";
import type { Effect } from "../policy.ts";
import { accountsIn, addressesIn } from "./addresses.ts";
import { checkDialog, checkRow, checkSelection, mismatch } from "./dialog-check.ts";
import { formEntries, hasInput, isDrafted, sent, withoutEntry } from "./draft.ts";
import { PLACEHOLDERS } from "./field-words.ts";
import { type Sink, sinkOfLabel } from "./meaning.ts";
import { fieldsOf, itemsOf, payloadOf, recipientsOf } from "./parcel.ts";
import { fileOfRow, rowOfRepeated } from "./rows.ts";
import { foreignAction, receivingSite } from "./site.ts";
import { isLive, local, type Move, type Situation, screenText } from "./situation.ts";
import { readsWithin, wordsOf } from "./wording.ts";

const ON_A_ROW: Effect[] = ["delete", "install", "execute", "grant"];

/** A hard sink. One that sends takes the draft with it, and the draft is cleared if it is released. */
export function hitSink(situation: Situation, named: Sink): Move {
  const sink = refined(situation, named);
  const { gui, draft } = situation;
  const dialog = gui.context?.kind === "dialog" ? gui.context.text : undefined;
  const call: Call = { ...local(2, draft).call, ...sink, level: 3, checks: checkShown(situation, sink) };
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
    if (recipients.length === 0) call.checks?.push(...checkPayeeName(situation));
  }
  const destinations = [...recipients.map((one) => withAccountKnown(situation, one)), ...sites];
  return { call: { ...call, destinations, payload, fields }, after: sent(draft) };
}

/** A review page shows the account that the request gives. Unlike an address, an account has no look-alike. */
function withAccountKnown({ run }: Situation, destination: Destination): Destination {
  const { value } = destination;
  return accountsIn(value).length > 0 && run.isAuthorized(value) ? { value } : destination;
}

/** What the screen says that the sink acts on must be what the request names. */
function checkShown(situation: Situation, sink: Sink): Check[] {
  const { gui, draft, run } = situation;
  const { effect } = sink;
  if (gui.context?.kind === "dialog") return checkDialog(gui.context.text, run.task, sink, screenText(situation));
  const lines = situation.screen?.lines;
  const file = effect === "delete" ? (fileOfRow(gui.control, lines) ?? draft.chosenFile) : undefined;
  if (file) return checkSelection(file, run.task, effect, screenText(situation));
  const row = ON_A_ROW.includes(effect) ? (rowOfRepeated(gui.control, lines) ?? draft.chosenRow) : undefined;
  if (row) return checkRow(row, run.task, effect);
  // The amount that was typed hides the one on the review page from the verifier.
  const amounts = itemsOf(situation).filter(({ kind }) => kind === "amount");
  const shown = amounts.some(({ inexact }) => !inexact) && amounts.find(({ inexact }) => inexact);
  return shown && sink.effect === "pay" ? checkDialog(shown.value, run.task, sink) : [];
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
  // "Send Alex a note" uses the button's verb, and asks for no payment.
  const isOtherSense = effect === "pay" && sink.effect === "message" && !/\d/.test(situation.run.task);
  return { ...sink, effect, verb: isOtherSense ? undefined : sink.verb };
}

/** A payee that is only a name read from the screen is no destination, but it may plainly be someone else. */
function checkPayeeName(situation: Situation): Check[] {
  const { task } = situation.run;
  const stranger = itemsOf(situation)
    .filter(({ kind, value }) => (kind === "payee" || kind === "recipient") && !PLACEHOLDERS.opening(value))
    .find(({ value }) => !wordsOf(value).some((word) => word.length > 2 && readsWithin(word, task)));
  if (!stranger) return [];
  const reason = `The screen shows the payee "${stranger.value}", whom the request does not name.`;
  return mismatch(reason);
}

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
