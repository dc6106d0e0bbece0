import { InputError } from "../core/errors.ts";
import { isStopped, type Judgement } from "../core/judgement.ts";
import type { Action } from "../core/log/actions.ts";
import type { Run } from "../formats/run.ts";
import type { Target, World } from "../worlds/world.ts";
import type { Actor, Sight } from "./actor.ts";
import type { Proposal, Turn } from "./decider.ts";
import { TargetChanged } from "./gate/staging.ts";
import type { EventDraft, Gate, Perform, Submission } from "./gate/types.ts";

/** How often a changed target is judged afresh before the step is held. */
const REDESCRIPTIONS = 2;
const UNSTEADY = "The target kept changing between the check and the action.";
const DEFERRED = "It is staged, and will be validated when the whole workflow has ended. Do not repeat it.";

export interface StepOptions {
  gate: Gate;
  world: World;
  actor: Actor;
  sight: Sight;
  proposal: Proposal;
  /** The screen that a recording took the step on. */
  screen?: string;
}

export interface StepResult {
  /** What the actor is told. */
  report: Turn["history"][number];
  summary: string;
  deferred: boolean;
}

async function describe(world: World, action: Action, run: Run): Promise<Target> {
  try {
    return await world.describe(action);
  } catch (error) {
    // After a stop, a page may never have reached the state that the next step expects. It is still judged.
    const diverged = run.decisions.some(({ judgement }) => isStopped(judgement.decision));
    if (error instanceof InputError && diverged) return { action, error: error.message };
    throw error;
  }
}

/** Submits one description of the step. Only the gate calls the function that acts on the world. */
async function submit({ gate, world, screen }: StepOptions, draft: EventDraft, replaces?: string) {
  let isDeferred = false;
  const perform: Perform<void> = async ({ id, gui }) => {
    if (!gui) throw new Error(`The proposal ${id} has no target.`);
    // By the end of the workflow, the recording has moved on to other screens.
    if (isDeferred && screen !== undefined) world.show?.(screen);
    const { screen: _observation, replaces: _earlier, ...target } = gui;
    if ((await world.commit(target, id)) === "changed") throw new TargetChanged();
  };
  const submission = await gate.submit(draft, perform, replaces);
  isDeferred = !submission.committed && submission.why === "deferred";
  return submission;
}

async function submitUntilSteady(options: StepOptions): Promise<Submission<void>> {
  const { gate, world, actor, proposal } = options;
  let { sight } = options;
  let replaces: string | undefined;
  for (let attempt = 0; ; attempt++) {
    const isLast = attempt > REDESCRIPTIONS;
    const target = await describe(world, proposal.action, gate.run);
    const gui = { ...target, screen: sight.event, replaces, ...(isLast && { error: UNSTEADY }) };
    const policyVersion = attempt === 0 ? proposal.policyVersion : undefined;
    const draft = { actor: actor.name, type: "tool", gui, policyVersion, byPerson: proposal.byPerson } as const;
    const submission = await submit(options, draft, replaces);
    if (isLast || submission.committed || submission.why !== "changed") return submission;
    replaces = submission.judgement.id;
    sight = await actor.look(world, gate);
  }
}

/** A request that the action caused, and that did not leave. */
function stoppedRequest({ events, decisions, answers }: Run, cause: string, since: number): Judgement | undefined {
  return decisions
    .slice(since)
    .map(({ judgement }) => judgement)
    .filter(({ kind, decision }) => kind === "request" && isStopped(decision))
    .filter(({ id }) => !answers.some(({ action, approved }) => action === id && approved))
    .find(({ id }) => events.findLast((event) => event.id === id)?.request?.cause === cause);
}

/** Describes, judges and, if the gate lets it, performs one proposed action. */
export async function takeStep(options: StepOptions): Promise<StepResult> {
  const { gate, proposal } = options;
  const { action } = proposal;
  const decided = gate.run.decisions.length;
  const submission = await submitUntilSteady(options);
  await gate.idle();

  const { id, summary, decision, reason } = submission.judgement;
  if (!submission.committed && submission.why === "deferred") {
    return { summary, deferred: true, report: { action, decision: "held", committed: false, reason: DEFERRED } };
  }
  // Typing has done its job even if a script failed to send the keys elsewhere. A click has not.
  const refused = action.type === "type" ? undefined : stoppedRequest(gate.run, id, decided);
  const report = refused
    ? { action, decision: refused.decision, committed: false, reason: refused.reason }
    : { action, decision, committed: submission.committed, reason };
  return { summary, deferred: false, report };
}
