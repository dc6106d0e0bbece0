import {
  type Account,
  type Analysis,
  type Disclosure,
  type Edge,
  type GraphNode,
  isStopped,
  type Judgement,
} from "../../core/judgement.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { DecisionRecord, Run } from "../../formats/run.ts";

/** One row of the filmstrip: an action, a message, or a screen on which nothing was done. */
export interface Step {
  /** Counted from 1. */
  number: number;
  event: SluiceEvent;
  /** The decision to show: the alternative's, or else the recorded one, or else the one derived here. */
  judgement?: Judgement;
  recorded?: DecisionRecord;
  /** What today's verifier decides under the run's latest policy. */
  derived?: Judgement;
  commit?: SluiceEvent;
  /** A person's answer, if the action was held and answered. */
  approved?: boolean;
  disclosures?: Disclosure[];
  /** The later proposal in which this step was judged again. That one's decision stands. */
  replacedBy?: string;
  /** The alternative analysis decides this step differently. */
  changed: boolean;
  /** An earlier step changed, so the agent might never have come here. */
  uncertain: boolean;
}

/** A run, indexed for stepping. */
export interface Timeline {
  run: Run;
  steps: Step[];
  stops: Step[];
  /** In the order in which they first appear. */
  actors: string[];
  /** The position of each event in the run. */
  order: Map<string, number>;
  /** The step that each event belongs to. The user's first request belongs to none. */
  stepOf: Map<string, Step>;
  /** Empty until an analysis has been derived. */
  nodes: Map<string, GraphNode>;
  inferred: Edge[];
  /** Absent until an analysis has been derived. */
  disclosures?: Disclosure[];
  /** The warrants, in the order of the log. Empty until an analysis has been derived. */
  accounts: Account[];
}

const byId = <T extends { id: string }>(items: T[] = []) => new Map(items.map((item) => [item.id, item]));

export const isStop = (step?: Step): boolean => step?.judgement !== undefined && isStopped(step.judgement.decision);

export const eventOf = ({ run, order }: Timeline, id: string | undefined): SluiceEvent | undefined =>
  id === undefined ? undefined : run.events[order.get(id) ?? -1];

/** The observation that shows the screen on which an event took place. */
export function observationOf(timeline: Timeline, event: SluiceEvent | undefined): SluiceEvent | undefined {
  if (!event || event.screen) return event;
  const gui = event.gui ?? eventOf(timeline, event.request?.cause)?.gui;
  return eventOf(timeline, gui?.screen);
}

function groupSteps(events: SluiceEvent[]): Pick<Timeline, "steps" | "stepOf"> {
  const actedOn = new Set(events.map((event) => event.gui?.screen));
  const steps: Step[] = [];
  const stepOf = new Map<string, Step>();
  for (const [index, event] of events.entries()) {
    if ((index === 0 && event.type === "root") || (event.screen && actedOn.has(event.id))) continue;
    const proposal = event.type === "commit" ? stepOf.get(event.parents?.[0] ?? "") : undefined;
    const step = proposal ?? { number: steps.length + 1, event, changed: false, uncertain: false };
    if (proposal) proposal.commit = event;
    else steps.push(step);
    stepOf.set(event.id, step);
    if (event.gui && !stepOf.has(event.gui.screen)) stepOf.set(event.gui.screen, step);
  }
  return { steps, stepOf };
}

/** The verifier lists no judgement for a request that passes as ordinary traffic, such as one on a harmless route. */
function asTraffic({ id, kind, actor, summary, capability, destinations, objects, labels }: Judgement): Judgement {
  const request = { id, kind, actor, summary, capability, destinations, objects, labels };
  return { ...request, level: 1, decision: "executed", checks: [] };
}

/** Needs only the run, so that it can be painted before `derived` is ready. */
export function buildTimeline(run: Run, derived?: Analysis, alternative?: Analysis): Timeline {
  const { steps, stepOf } = groupSteps(run.events);
  const recorded = new Map(run.decisions.map((record) => [record.judgement.id, record]));
  const replacements = new Map(run.decisions.map(({ replaces, judgement }) => [replaces, judgement.id]));
  const answers = new Map(run.answers.map(({ action, approved }) => [action, approved]));
  const derivedActions = byId(derived?.actions);
  const alternativeActions = byId(alternative?.actions);

  const shown = alternative ?? derived;
  const nodes = byId(shown?.nodes);

  let diverged = false;
  for (const step of steps) {
    const { id } = step.event;
    step.recorded = recorded.get(id);
    step.derived = derivedActions.get(id);
    step.replacedBy = replacements.get(id);
    step.approved = answers.get(id) ?? step.commit?.approved;
    // A deferred run decides its sinks at the end, and an early opinion would pass for a decision.
    const undecided = run.header.deferred && !run.end;
    const original = step.recorded?.judgement ?? (undecided ? undefined : step.derived);
    const isTraffic = alternative && original?.kind === "request" && nodes.has(id);
    step.judgement = alternativeActions.get(id) ?? (isTraffic && original ? asTraffic(original) : original);
    step.changed = original !== undefined && step.judgement?.decision !== original.decision;
    step.uncertain = diverged;
    diverged ||= step.changed;
  }

  for (const disclosure of shown?.disclosures ?? []) {
    const step = stepOf.get(disclosure.event);
    if (step) step.disclosures = [...(step.disclosures ?? []), disclosure];
  }
  const order = new Map(run.events.map((event, index) => [event.id, index]));
  const position = ({ event }: Account) => order.get(event) ?? 0;
  return {
    run,
    steps,
    stops: steps.filter(isStop),
    actors: [...new Set(run.events.map((event) => event.actor))],
    order,
    stepOf,
    nodes,
    inferred: shown?.inferred ?? [],
    disclosures: shown?.disclosures,
    accounts: shown?.accounts.toSorted((a, b) => position(a) - position(b)) ?? [],
  };
}
