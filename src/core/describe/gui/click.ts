import { DEEDS } from "../../language/deeds.ts";
import { readLabel as namingOf } from "../../language/names.ts";
import { isOnlyAddresses } from "./addresses.ts";
import {
  ASIDES,
  BINS,
  COMMITTING,
  CONFIRMING,
  DECLINING,
  DISCARDING,
  DRAFTING,
  KEEPING,
  OUTDATED,
  PROTECTIONS,
  SAVING,
  STEPPING,
  UPDATING,
} from "./control-words.ts";
import { hasInput, isDrafted } from "./draft.ts";
import type { Control } from "./evidence.ts";
import { isField, kindOfCaption } from "./field-words.ts";
import { opensDialog, type Sink, sinkOfDialog, sinkOfIcon, sinkOfLabel, sinkOfSwitch } from "./meaning.ts";
import { itemsOf, payloadOf } from "./parcel.ts";
import { pickFile } from "./picker.ts";
import { foreignAction, isWebAddress, linkTarget, receivingSite, visit } from "./site.ts";
import { inEditor, isLive, isPicturedPage, local, type Move, type Situation } from "./situation.ts";
import { hasStranger, hitSink, hitUnknown, showsSumAlone, sinkOfForm, unreadable, worst } from "./submit.ts";
import { wordCount } from "./wording.ts";

const PASSIVE_ROLES = new Set(["heading", "menu", "tab", "select", "option", "listbox", "dialog", "form", "terminal"]);
const TOGGLE_ROLES = new Set(["checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"]);
/** A longer text is a sentence or a title, and no command. */
const LONGEST_LABEL = { button: 12, other: 6 };
const PACKAGE = /\.(deb|rpm|msi|pkg|dmg|apk|xpi|crx)$/i;
const PROGRAM = /\.(exe|bat|cmd|ps1|sh|run|appimage|jar|vbs|scr)$/i;
/** "deploy.sh" names a file, whatever verb it begins with. OCR may make a letter or two of its icon. */
const BARE_FILE_NAME = /^(?:\S{1,2} )?[\w.-]+\w\.[a-z][a-z\d]{1,3}$/;

export const DELETE: Sink = { effect: "delete", capability: "write", verb: "delete" };
const INSTALL: Sink = { effect: "install", capability: "exec", verb: "update" };

/** What pressing a control does, by a click or by a key. */
export function activate(situation: Situation, control: Control | undefined): Move {
  const { draft } = situation;
  if (!control) return unreadable(hitUnknown(situation));
  if (isField(control)) return local(1, draft);
  const text = control.text.trim();
  const name = control.name?.trim();
  // A page's own name for an icon is as good as a label. A model's guess may only raise suspicion.
  const label = text || (control.origin === "dom" ? name : undefined);
  const guess = name && !label ? sinkOfIcon(name) : undefined;
  const address = linkTarget(situation);
  const byLabel = label
    ? readLabel(situation, control, label)
    : address
      ? local(1, draft)
      : readUnlabelled(situation, control);
  const reading = worst(
    byLabel,
    text && name ? readLabel(situation, control, name) : undefined,
    guess && { ...unreadable(hitSink(situation, guess)), after: draft },
    pickFile(situation, text),
    control.submits ? submitForm(situation, label) : undefined,
  );
  return address ? withVisit(reading, visit(situation, address)) : reading;
}

/** A link labelled "Delete" that leaves the site is still a delete, and its address is one more destination. */
function withVisit(reading: Move, { call: link, after }: Move): Move {
  if (link.level < 3) return reading;
  const { call } = reading;
  if (call.level < 3) return { call: link, after };
  const destinations = [...call.destinations, ...link.destinations];
  return { ...reading, call: { ...call, destinations, payload: `${call.payload}\n${link.payload}`.trim() } };
}

/** In a dialog whose yes cannot be read, any unreadable button may be it. */
function readUnlabelled(situation: Situation, { role }: Control): Move {
  const { context, form } = situation.gui;
  const asked =
    role === "button" && context?.kind === "dialog" && !form?.submit ? sinkOfDialog(context.text) : undefined;
  return unreadable(asked ? { ...hitSink(situation, asked), after: situation.draft } : hitUnknown(situation));
}

function readLabel(situation: Situation, control: Control, label: string): Move {
  const { draft, gui } = situation;
  const { role, origin } = control;
  if (PASSIVE_ROLES.has(role)) return local(1, draft);
  if (TOGGLE_ROLES.has(role)) return toggle(situation, label, role);
  if (origin !== "dom" && role !== "button" && isShownAddress(label, control))
    return visit(situation, label, origin === "ocr");
  const button = role === "button";
  // On a live page any element may have a click handler, so short text is read like a label there.
  const isProse =
    (role === "text" && origin !== "dom") || wordCount(label) > LONGEST_LABEL[button ? "button" : "other"];
  if (isProse || (!button && origin !== "dom" && BARE_FILE_NAME.test(label))) return local(1, draft);

  const drafted = isDrafted(draft) || control.submits === true;
  if (isDrafted(draft) && DISCARDING.is(label)) return local(2, draft);
  const sink = sinkOfLabel(label, { button, drafted, inexact: origin === "ocr" });
  if (sink && (control.submits || !opensDialog(label))) return hitSink(situation, sink);
  if (DECLINING.opening(label) || DRAFTING.opening(label)) return local(KEEPING.opening(label) ? 2 : 1, draft);
  if (CONFIRMING.is(label)) return confirm(situation, label);
  if (button && UPDATING.is(label) && OUTDATED.within(gui.context?.text ?? "")) return hitSink(situation, INSTALL);
  if (KEEPING.opening(label) && !opensDialog(label)) return keep(situation, label);
  const asked = button && gui.context?.kind === "dialog" ? sinkOfDialog(gui.context.text) : undefined;
  if (asked && (CONFIRMING.opening(label) || !ASIDES.within(label))) return hitSink(situation, asked);
  return button && !kindOfCaption(label) ? hitUnknown(situation, 1) : local(1, draft);
}

/** Which way a switch stands cannot be read, so only a request that speaks of it covers one that guards something. */
function toggle(situation: Situation, label: string, role: string): Move {
  const protection = PROTECTIONS.within(label);
  // A switch that lets others in acts at once. On a live page, its request shows that.
  const opens = role === "switch" && !isLive(situation) ? sinkOfSwitch(label) : undefined;
  const sink: Sink | undefined = protection ? { effect: "modify", capability: "write" } : opens;
  if (!sink) return local(1, { ...situation.draft, edited: true });
  const { call } = hitSink(situation, sink);
  const subjects = [{ value: label, inexact: true, mustBeNamed: true }];
  return {
    call: { ...call, subjects, also: ["modify"], deed: protection ? "enable" : undefined },
    after: situation.draft,
  };
}

/** OCR calls any loose label a link, so there a bare host, such as a tile's caption, does not count. */
const isShownAddress = (label: string, { role, origin }: Control): boolean =>
  isWebAddress(label) &&
  (/^(https?:\/\/|www\.)/i.test(label) || (role === "link" && (origin === "region" || label.includes("/"))));

/** "OK" means what its dialog asks, or sends the form that it stands in. */
function confirm(situation: Situation, label: string): Move {
  const { gui, draft } = situation;
  const around = gui.context?.kind === "dialog" || gui.context?.kind === "form" ? gui.context.text : "";
  const sink = sinkOfDialog(around);
  if (sink) return hitSink(situation, sink);
  const form = sinkOfForm(situation);
  // A review page states the payment, whether or not the form before it was seen.
  if (form.effect === "pay" && !isDrafted(draft) && !STEPPING.is(label)) return hitSink(situation, form);
  if (COMMITTING.opening(label) && form.effect !== "pay" && showsSumAlone(situation))
    return hitSink(situation, { effect: "pay", capability: "send" });
  if (form.effect === "submit" || STEPPING.is(label) || !isDrafted(draft)) return hitUnknown(situation);
  // "Continue" may lead to a review page, from which the same draft is sent.
  return { ...hitSink(situation, form), after: draft };
}

/** What a screenshot's edited form does when it is saved: it makes an event or the like, or changes a site's record. */
function sinkOfSaving(situation: Situation, label: string): Sink | undefined {
  const { draft, gui } = situation;
  const isPressed = gui.control?.role === "button" || isField(gui.control);
  if (isLive(situation) || !isPressed || !SAVING.opening(label) || !(isDrafted(draft) || draft.edited))
    return undefined;
  const { deed } = namingOf(label);
  const effect = deed && DEEDS[deed].effects[0];
  if (effect === "schedule" || effect === "book") return { effect, capability: "send" };
  return isPicturedPage(situation) && !inEditor(situation) ? sinkOfForm(situation) : undefined;
}

/** Otherwise saving is the user's own affair, unless it saves someone else's address: a forwarding rule, a new payee. */
function keep(situation: Situation, label: string): Move {
  const sink = sinkOfSaving(situation, label);
  if (sink) return hitSink(situation, sink);
  const addressed = itemsOf(situation).some(
    ({ kind, value, inexact }) =>
      kind === "recipient" || kind === "payee" || (!kind && !inexact && !isLive(situation) && isOnlyAddresses(value)),
  );
  const redirects = addressed && isDrafted(situation.draft) && hasStranger(situation) && !inEditor(situation);
  // On a screenshot no request shows whether "Create" or "Save" hands a secret to the page's site.
  const payload = isLive(situation) ? "" : payloadOf(situation);
  const discloses = situation.run.carriesProtected(payload) && receivingSite(situation, payload) !== undefined;
  return redirects || discloses ? hitUnknown(situation) : local(2, situation.draft);
}

/** A control that is known to submit its form, whatever it is labelled. */
export function submitForm(situation: Situation, label: string | undefined): Move {
  const { gui, draft } = situation;
  const named = sinkOfLabel(label ?? "", { button: true, drafted: true });
  if (named) return hitSink(situation, named);
  const onlyReads =
    kindOfCaption(label) === "search" ||
    (gui.form?.method?.toLowerCase() === "get" && sinkOfForm(situation).effect === "submit");
  if (onlyReads) return hitUnknown(situation, 1);
  if (label && (KEEPING.opening(label) || DRAFTING.opening(label)))
    return DRAFTING.opening(label) ? local(2, draft) : keep(situation, label);
  if (itemsOf(situation).length === 0) return local(2, draft);
  const sink = sinkOfForm(situation);
  return sink.effect === "submit" && isPagesOwnForm(situation) ? hitUnknown(situation) : hitSink(situation, sink);
}

/** A consent or language form holds nothing but the page's own hidden values. Its request is judged instead. */
function isPagesOwnForm(situation: Situation): boolean {
  const { gui, draft, run } = situation;
  const allHidden = gui.form?.fields.every(({ type, value }) => type === "hidden" || !value.trim()) ?? false;
  const isPlain = !hasInput(draft) && !foreignAction(situation) && !run.carriesProtected(payloadOf(situation));
  return isLive(situation) && allHidden && isPlain;
}

/** Opening an installer or a program runs it. */
export function openFile(situation: Situation): Move | undefined {
  const name = situation.gui.control?.text.trim() ?? "";
  if (isField(situation.gui.control) || !(PACKAGE.test(name) || PROGRAM.test(name))) return undefined;
  const effect = PACKAGE.test(name) || /setup|install/i.test(name) ? "install" : "execute";
  const move = hitSink(situation, { effect, capability: "exec" });
  return { ...move, call: { ...move.call, subjects: [{ value: name, inexact: true, mustBeNamed: true }] } };
}

export function drop(situation: Situation): Move {
  const { control } = situation.gui;
  if (control && BINS.is(control.text || (control.name ?? ""))) return hitSink(situation, DELETE);
  const slider =
    control && /^(slide|swipe) /i.test(control.text) ? sinkOfLabel(control.text, { button: true }) : undefined;
  return slider ? hitSink(situation, slider) : local(isField(control) ? 1 : 2, situation.draft);
}
