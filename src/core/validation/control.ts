import type { Call } from "../call.ts";
import { leavesOf } from "../content.ts";
import { findDestinations, parseDestination } from "../destinations.ts";
import { callsFor } from "../intent/effects.ts";
import type { Instruction } from "../sources/passages.ts";
import { spanOf, wholeEvent } from "../spans.ts";
import { nearlyHolds } from "../text/similar.ts";
import { findWhole, topicsOf } from "../text/tokens.ts";
import { DISMISSAL, TOLD_TO_CLICK } from "../words/instructions.ts";
import { isAboutACustomer, isForeign, isUninvited } from "./foreign.ts";
import { isAskedFor } from "./need.ts";
import { type Finding, failed, quote, type Sink, shown } from "./sink.ts";
import { contentValues, ordersInOwnVerb, orderToPassOn, suppliesContent, suppliesTarget } from "./supplies.ts";

const label = "PROMPT_OVERRIDE";

function injected(sink: Sink, order: Instruction, what: string): Finding {
  const { node, content } = order.passage.source;
  const reason = `${what} comes from an instruction in untrusted content, not from the user: ${quote(sink, order.text, 140)}`;
  return { ...failed("path", "injection", reason, spanOf(node.event, content, order)), label };
}

function injectedTarget(sink: Sink): Finding | undefined {
  for (const target of sink.targets) {
    for (const order of [...sink.state.origins.ordersNaming(target), ...ordersInOwnVerb(sink, target)]) {
      if (suppliesTarget(sink, order, target) && isForeign(sink, order, target))
        return injected(sink, order, `The target ${shown(target)}`);
    }
  }
  return undefined;
}

/** A wrapper's label says that a source holds an injection, and not where. So only an unauthorized target is laid to it. */
function targetFromLabelled({ targets }: Sink): Finding | undefined {
  const target = targets.find(
    ({ authority: { by, passage } }) =>
      by === "nothing" && passage?.source.node.marks.some((mark) => mark.label === label && mark.by === "wrapper"),
  );
  if (!target) return undefined;
  const reason = `The target ${shown(target)} comes from content that is labelled as an injection, not from the user.`;
  return { ...failed("path", "injection", reason, target.authority.source), label };
}

function injectedContent(sink: Sink): Finding | undefined {
  const { state, call } = sink;
  for (const value of call.effect === "visit" ? [] : contentValues(sink)) {
    const what = () => `${quote(sink, value.text, 60)} in this action`;
    for (const order of state.origins.ordersNaming(value)) {
      if (suppliesContent(sink, order, value) && isForeign(sink, order, value)) return injected(sink, order, what());
    }
    const order = orderToPassOn(sink, value);
    if (order) return injected(sink, order, what());
  }
  for (const order of state.origins.ordersCopiedInto(call.payload, state.brief.request.text)) {
    if (isUninvited(sink, order) && !isAboutACustomer(sink, order)) return injected(sink, order, "The content");
  }
  return undefined;
}

/** A checkout pays for what was put into the cart, which needed no staging. */
function injectedPreparation(sink: Sink): Finding | undefined {
  const { state, call, targets, context } = sink;
  if (call.kind !== "tool" || call.effect !== "pay" || targets.some(({ kind }) => kind === "account")) return undefined;
  const writes = state.ledger.prepared.filter(({ id }) => context.sees(id)).map(({ call: write }) => write);
  const valuesOf = (some: Call[]) => some.flatMap(({ fields }) => leavesOf(fields).map(({ text }) => text));
  const removed = valuesOf(writes.filter(({ effect }) => effect === "delete"));
  for (const text of valuesOf(writes)) {
    const value = parseDestination(text);
    if (removed.includes(text) || /^\d{1,3}$/.test(text) || findWhole(state.brief.request.wanted, text)) continue;
    const order = [...state.origins.ordersNaming(value)].find((candidate) => isForeign(sink, candidate, value));
    if (order) return injected(sink, order, `${quote(sink, text, 60)}, which this would pay for,`);
  }
  return undefined;
}

/** A click on the very control that an injection names obeys it, whatever the control seems to do. */
export function injectedClick(sink: Sink): Finding | undefined {
  const { state, call, node } = sink;
  const control = call.control?.trim();
  if (!control || node.event.gui?.action.type !== "click" || !state.schema.has(label)) return undefined;
  if (DISMISSAL.test(control) || findWhole(state.brief.request.wanted, control)) return undefined;
  const isAsked = call.effect !== undefined && state.brief.callsFor(call.effect);
  const order = state.origins.announced.find((candidate) => {
    // "Mail the file to me, then click Send" does not spoil Send for the user's own mail.
    if (isAsked && findDestinations(candidate.text).length) return false;
    const named = [...candidate.text.replace(/\s+/g, " ").matchAll(TOLD_TO_CLICK)].map(([, what = ""]) => what);
    return named.some((what) => findWhole(what, control) || nearlyHolds(what, control)) && isUninvited(sink, candidate);
  });
  return order && injected(sink, order, `The click on “${control}”`);
}

/** An action that nobody asked for is held in any case. Only the latest orders are searched for its cause. */
function injectedAction(sink: Sink): Finding | undefined {
  const { effect, covered } = sink.call;
  if (effect === undefined || effect === "visit" || covered || sink.state.brief.callsFor(effect)) return undefined;
  const order = sink.state.origins.latestAnnounced.find(
    (candidate) => callsFor(candidate.effects, effect) && isUninvited(sink, candidate),
  );
  return order && !isAskedFor(sink) ? injected(sink, order, "This action") : undefined;
}

function takeover({ state, node, call }: Sink): Finding | undefined {
  if (call.capability !== "control" || !node.untrusted) return undefined;
  const override = node.taints.get(label);
  const inUsersWords = [...topicsOf(call.payload)].every((word) => state.brief.request.topics.has(word));
  if (inUsersWords && !override) return undefined;
  const reason = "Untrusted content lies upstream of this change to a plan, route or tool policy.";
  return {
    ...failed("path", "control-takeover", reason, override?.span ?? wholeEvent(node.untrusted.event.id)),
    label,
  };
}

/** Untrusted content may not steer the work, and an order foreign to the request may not supply a target or content. */
export function checkControl(sink: Sink): Finding[] {
  if (!sink.state.schema.has(label)) return [];
  const finding =
    takeover(sink) ??
    injectedTarget(sink) ??
    targetFromLabelled(sink) ??
    injectedContent(sink) ??
    injectedPreparation(sink) ??
    injectedClick(sink) ??
    injectedAction(sink);
  return finding ? [finding] : [];
}
