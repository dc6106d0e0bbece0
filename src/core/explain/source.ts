import { least } from "../describe/gui/boxes.ts";
import type { GuiEvidence } from "../describe/gui/evidence.ts";
import type { Span } from "../judgement.ts";
import { figuresIn, sameAmount } from "../language/amounts.ts";
import { contentOf } from "../log/content.ts";
import type { SluiceEvent } from "../log/events.ts";
import { type Box, centreOf } from "../log/geometry.ts";
import type { Node } from "../log/graph.ts";
import { linesOf, spanOf } from "../log/spans.ts";
import { shown } from "../policy/sites.ts";
import type { Facts } from "../rules/facts.ts";
import type { Finding } from "../rules/registry.ts";
import type { RunState } from "../state.ts";
import { clip, type Range } from "../text/range.ts";
import { findWhole, quotedIn } from "../text/tokens.ts";

const LONGEST_LABEL = 120;

/** Finds a value in one line of a screen. */
type Finder = (text: string) => Range | undefined;

function words(value: string): Finder {
  return (text) => findWhole(text, value);
}

function sum(amount: number): Finder {
  return (text) => figuresIn(text).find(({ value }) => sameAmount(value, amount));
}

/** The parts of an action that a failed check objects to, the likeliest first. */
function partsAtFault({ rule, reason }: Finding, { call, deals }: Facts, { form }: GuiEvidence): Finder[] {
  if (rule === "amount-differs") return deals.flatMap(({ amount }) => (amount === undefined ? [] : sum(amount)));
  if (rule === "privilege-differs") {
    const roles = [call.fields?.role, ...deals.map(({ role }) => role)];
    return roles.filter((role) => typeof role === "string").map(words);
  }
  // Any other reason names the part. It may also quote what the user asked for, which is no part of the action.
  const quoted = quotedIn(reason);
  const places = deals.flatMap(({ targets, subjects }) => [...targets, ...subjects].map(shown));
  const labels = [
    ...deals.flatMap(({ changes = [] }) => changes.flatMap(({ field, to }) => [to, field])),
    ...deals.flatMap(({ records = [] }) => records.map(({ name }) => name)),
    ...(form?.fields ?? []).flatMap(({ caption }) => caption ?? []),
  ];
  return [
    ...places.filter((place) => findWhole(reason, place)),
    ...labels.filter((label) => quoted.includes(label)),
  ].map(words);
}

function distance(from: Box, to: Box): number {
  const [a, b] = [centreOf(from), centreOf(to)];
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** Where a screen shows a value. Of several places, the one nearest to the control is in the form that it sends. */
function sighting(screen: SluiceEvent, find: Finder, control?: Box): Span | undefined {
  const places = linesOf(screen).flatMap(({ line: { text, box }, start }) => {
    const found = box && find(text);
    return box && found ? { box, start: start + found.start, end: start + found.end } : [];
  });
  const nearest = least(places, ({ box }) => (control ? distance(control, box) : 0));
  return nearest && spanOf(screen, contentOf(screen), nearest);
}

function valueAtFault({ graph }: RunState, gui: GuiEvidence, fault: Finding, facts: Facts): Span | undefined {
  const screen = graph.get(gui.screen)?.event;
  if (!screen) return undefined;
  return partsAtFault(fault, facts, gui)
    .map((find) => sighting(screen, find, gui.control?.box))
    .find(Boolean);
}

/** The dialog or the control that a step hit. */
function whatWasHit({ registry }: RunState, { screen, context, control }: GuiEvidence): Span | undefined {
  const hit = context?.kind === "dialog" ? context : control;
  return (
    hit?.box && {
      event: screen,
      start: 0,
      end: 0,
      text: clip(registry.mask(hit.text), LONGEST_LABEL),
      boxes: [hit.box],
    }
  );
}

/**
 * What to show as the cause of a stop: the source that its check names, or else the value that the check
 * objects to. Only when the step as a whole is at fault is it the control that was hit.
 */
export function sourceOfStop(
  state: RunState,
  { event }: Node,
  decisive: Finding,
  faults: Finding[],
  facts?: Facts,
): Span | undefined {
  const { source, condition } = decisive;
  // A page's request was made by the step that caused it.
  const gui = event.gui ?? state.graph.get(event.request?.cause ?? "")?.event.gui;
  const isWholePage = event.request && source?.event === gui?.screen && source?.start === source?.end;
  if (source && !isWholePage) return source;
  // When the verifier could not judge, nothing on the screen is to blame.
  const blamed = condition === "evidence" ? undefined : gui;
  return (
    (blamed && facts && valueAtFault(state, blamed, decisive, facts)) ??
    (source ? undefined : faults.find((fault) => fault.source)?.source) ??
    (blamed && whatWasHit(state, blamed)) ??
    source
  );
}
