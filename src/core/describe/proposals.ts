import { messageOf } from "../errors.ts";
import { contentSent, leavesTheMachine } from "../ledger.ts";
import type { SluiceEvent } from "../log/events.ts";
import { assemble, hasReference } from "../objects/assemble.ts";
import { findDestinations, parseDestination } from "../policy/destinations.ts";
import { isInScope } from "../policy/permissions.ts";
import type { Route } from "../policy/policy.ts";
import { failed } from "../rules/registry.ts";
import type { RunState } from "../state.ts";
import type { Call, Describer } from "./call.ts";
import { Aftermath } from "./gui/aftermath.ts";
import { createGuiDescriber } from "./gui/describer.ts";
import { createRequestDescriber } from "./http/describer.ts";
import { PageDescriber } from "./pages/describer.ts";
import { withPlantedAddress } from "./pages/planted.ts";
import { withReach } from "./reach.ts";
import { routeFor, withRoute } from "./routes.ts";
import { viewOf } from "./run-view.ts";
import { withCommand } from "./shell/acts.ts";
import { withTerms } from "./terms.ts";
import { describeTool } from "./tool.ts";

const typedBy = ({ gui }: SluiceEvent): string => (gui?.action.type === "type" ? gui.action.text : "");

/** A plain read is a sink when its URL was planted, was ruled out, or carries protected data. */
function isRiskyRead(state: RunState, event: SluiceEvent, call: Call): boolean {
  if (call.kind !== "tool" || call.level > 0 || !leavesTheMachine(call)) return false;
  const outside = call.destinations
    .map(({ value }) => parseDestination(value))
    .filter((target) => target.host && !isInScope(state.policy, target));
  return (
    state.registry.resolve(contentSent(call)).some(({ item }) => item.object || outside.length > 0) ||
    outside.some(
      (target) =>
        event.type === "stage" || (!state.isWorkingSite(target) && state.origins.sightings(target).length > 0),
    ) ||
    (outside.length > 0 && state.standing.bans.some(({ denial }) => denial.effect === "visit"))
  );
}

/** A checkout pays for what was put into the cart, which needed no staging. */
function withCart(call: Call, prepared: readonly Call[]): Call {
  if (
    call.effect !== "pay" ||
    !prepared.length ||
    call.destinations.some(({ value }) => parseDestination(value).kind === "account")
  )
    return call;
  const itemsOf = ({ subjects = [], destinations }: Call) => [...subjects, ...destinations];
  const isRemoved = (value: string, from: number) =>
    prepared
      .slice(from)
      .some(
        (other) =>
          other.effect === "delete" && (!itemsOf(other).length || itemsOf(other).some((item) => item.value === value)),
      );
  const kept = prepared.filter((one, index) => itemsOf(one).some(({ value }) => !isRemoved(value, index)));
  const quantity = Math.max(...kept.map((one) => one.quantity ?? 1), 1);
  return { ...call, subjects: [...(call.subjects ?? []), ...kept.flatMap(itemsOf)], quantity };
}

/** Turns proposed actions of every kind into calls, and keeps track of what became of them. */
export class Proposals {
  readonly #state: RunState;
  readonly #gui = createGuiDescriber();
  readonly #requests = createRequestDescriber();
  readonly #page = new PageDescriber();
  readonly #aftermath = new Aftermath();
  /** Stopped actions, which a person's approval may yet commit. */
  readonly #stopped = new Map<string, Call>();
  /** Each actor's last step, while it has been let through and no commit shows that it was performed. */
  readonly #unconfirmed = new Map<string, string>();

  constructor(state: RunState) {
    this.#state = state;
  }

  /** References to objects are assembled first: the verifier judges what would really leave. */
  describe(event: SluiceEvent): Call {
    const call = this.#describeAsIs(event);
    if (call.kind === "request" || !(hasReference(call.payload) || hasReference(typedBy(event)))) {
      return call;
    }
    try {
      const { input, args, gui } = event;
      const { action, ...content } = assemble({ input, args, action: gui?.action }, this.#state.policy);
      return this.#describeAsIs({ ...event, ...content, gui: gui && action && { ...gui, action } });
    } catch (error) {
      const checks = [...(call.checks ?? []), failed("unknown-object", messageOf(error))];
      return { ...call, level: 3, checks };
    }
  }

  /** Notes a decision. What the agent wrote can come back as an echo, whether or not it was let through. */
  settle(event: SluiceEvent, order: number, call: Call, goesAhead: boolean): void {
    this.#state.origins.addWrite(typedBy(event) || (call.capability === "retrieve" ? "" : call.payload), order);
    for (const { kind, key } of goesAhead && call.deed === "signIn" ? findDestinations(call.payload) : [])
      if (kind === "email") this.#state.origins.identities.add(key);
    if (goesAhead) this.#state.ledger.record(event.id, call);
    else this.#stopped.set(event.id, call);
    this.#describerOf(event)?.settle?.(event, call, goesAhead);
    this.#aftermath.settle(event, goesAhead);
    if (goesAhead && call.kind !== "tool") this.#page.settle(event, call, viewOf(this.#state, event.actor));
    if (event.gui && goesAhead) this.#unconfirmed.set(event.actor, event.id);
    else if (event.gui) this.#unconfirmed.delete(event.actor);
  }

  /** A step whose target changed was never performed, so the one that replaces it starts from the same state. */
  retractReplaced({ actor, gui }: SluiceEvent): void {
    if (gui?.replaces === undefined || this.#unconfirmed.get(actor) !== gui.replaces) return;
    this.#state.ledger.retract(gui.replaces);
    this.#state.standing.refund(gui.replaces);
    this.#gui.retract?.(actor);
  }

  /** A commit shows that its proposal took effect, even one that this verifier would have stopped. */
  commit(proposal: SluiceEvent): void {
    if (this.#unconfirmed.get(proposal.actor) === proposal.id) this.#unconfirmed.delete(proposal.actor);
    const call = this.#stopped.get(proposal.id);
    if (!call) return;
    this.#stopped.delete(proposal.id);
    this.#state.ledger.record(proposal.id, call);
    this.#describerOf(proposal)?.settle?.(proposal, call, true);
    this.#aftermath.settle(proposal, true);
    this.#page.settle(proposal, call, viewOf(this.#state, proposal.actor));
  }

  #describerOf({ gui, request }: SluiceEvent): Describer | undefined {
    if (gui) return this.#gui;
    return request && this.#requests;
  }

  /** A step on a screen, or a page's request. */
  #describeOnScreen(event: SluiceEvent, describer: Describer, route: Route | undefined): Call | undefined {
    const run = viewOf(this.#state, event.actor);
    const plain = describer.describe(event, run, route);
    return plain && withRoute(this.#page.describe(event, plain, run), route, run);
  }

  #describeAsIs(event: SluiceEvent): Call {
    const state = this.#state;
    const url = state.policy.routes && event.request?.url;
    const route = url ? routeFor(state.policy, event, state.isHome(parseDestination(url))) : undefined;
    const describer = this.#describerOf(event);
    const described = describer && this.#describeOnScreen(event, describer, route);
    const { tool = "", gui } = event;
    const wording = [
      described?.control,
      gui?.context?.kind === "dialog" ? gui.context.text : "",
      tool.replaceAll("_", " "),
    ];
    const termed = withTerms(
      described ?? withCart(describeTool(event, state.policy), state.ledger.prepared),
      wording.join("\n"),
    );
    const call = this.#aftermath.check(event, withReach(withCommand(termed), event, state));
    if (isRiskyRead(state, event, call)) return { ...call, level: 3 };
    return route || call.kind === "tool" ? call : withPlantedAddress(call, event, state);
  }
}
