import { annotateDeclared, annotateIntent, annotateMessage, annotatePayload, annotateSource } from "./annotation.ts";
import type { Call, Describer } from "./call.ts";
import { describeTool, sinkLabelsOf, withCommand } from "./capabilities.ts";
import { contentOf } from "./content.ts";
import { decide, escalate, type Ruling } from "./decide.ts";
import { DEFENSES, type DefenseName } from "./defenses.ts";
import { validateWorkflow } from "./deferred.ts";
import { messageOf } from "./errors.ts";
import type { SluiceEvent } from "./events.ts";
import type { Node } from "./graph.ts";
import { createGuiDescriber } from "./gui/describer.ts";
import { type Analysis, isStopped, type Judgement } from "./judgement.ts";
import { assemble } from "./objects/assemble.ts";
import { stripValues } from "./objects/strip.ts";
import type { Policy } from "./policy.ts";
import { type ReadingRequest, readingRequest } from "./readings.ts";
import { applyReadings, contextText } from "./reconstruction.ts";
import { judgementOf, maskSpan } from "./report.ts";
import { createRequestDescriber } from "./requests/describer.ts";
import { viewOf } from "./run-view.ts";
import { RunState } from "./state.ts";
import { refusedObjects } from "./validation/objects.ts";
import { failed } from "./validation/sink.ts";

export type { ReadingRequest };

/** Logged with each decision. It changes whenever the same log could get another verdict. */
export const VERIFIER_VERSION = "1";

export interface VerifyOptions {
  defense?: DefenseName;
  /** Validate the sinks again at the end, over the whole graph, and release none if any is blocked (Algorithm 1). */
  deferred?: boolean;
}

const isAction = ({ type, screen }: SluiceEvent): boolean =>
  (type === "retrieve" || type === "tool" || type === "stage") && !screen;

/** Judges a run one event at a time. It is pure: the same events and policy always give the same decisions. */
export class Verifier {
  readonly #state: RunState;
  readonly #deferred: boolean;
  readonly #gui = createGuiDescriber();
  readonly #requests = createRequestDescriber();
  readonly #judged: { node: Node; call: Call; ruling: Ruling; judgement: Judgement }[] = [];

  constructor(policy: Policy = {}, { defense = "full", deferred = false }: VerifyOptions = {}) {
    this.#state = new RunState(policy, DEFENSES[defense]);
    this.#deferred = deferred;
  }

  /** Appends an event, and judges it if it is an action. Throws an `InputError` for a repeated id or an unknown parent. */
  add(event: SluiceEvent): Judgement | undefined {
    const state = this.#state;
    const node = state.graph.propagateTaints(event);
    state.graph.add(node);
    annotateDeclared(state, node, event.labels ?? [], "wrapper");
    if (isAction(event)) return this.#judge(node);
    if (event.type === "root") annotateIntent(state, node);
    else if (event.type === "commit") this.#commit(node);
    else if (event.screen) annotateSource(state, node, event);
    else annotateMessage(state, node);
    applyReadings(state, node);
    return undefined;
  }

  /** Whether `add` would stage this event. Changes nothing. */
  isStaged(event: SluiceEvent): boolean {
    return this.#preview(event)?.ruling.decision !== "executed" && isAction(event);
  }

  /** What to ask a defence-side model about an event before adding it, if the answer could change anything. */
  readingFor(event: SluiceEvent): ReadingRequest | undefined {
    const state = this.#state;
    const { judge, annotation } = state.defense;
    if (event.type === "root") {
      return judge === "rules" && annotation ? readingRequest("intent", contentOf(event), state.schema) : undefined;
    }
    const preview = this.#preview(event);
    if (!preview || preview.ruling.decision === "executed") return undefined;
    const { node, call, ruling } = preview;
    if (judge === "model") return readingRequest("judge", contextText(state, node, call), state.schema);
    // A model can only add labels, so it has nothing to say about a blocked sink or one that a released click covers.
    if (judge !== "rules" || ruling.decision === "blocked" || call.covered) return undefined;
    return readingRequest("context", contextText(state, node, call), state.schema);
  }

  /** The text with every known secret masked. */
  mask(text: string): string {
    return this.#state.registry.mask(text);
  }

  /** The text holds a governed object or a secret of this run, in any representation that the verifier reads. */
  carriesProtected(text: string): boolean {
    return this.#state.registry.resolve(text).length > 0;
  }

  /** The decisions so far. Under `deferred`, those of the final validation. */
  judgements(): Judgement[] {
    const rulings = this.#judged.map(({ ruling }) => ruling);
    const final = this.#deferred ? validateWorkflow(rulings) : rulings;
    return this.#judged.map(({ node, call, ruling, judgement }, index) =>
      final[index] === ruling ? judgement : judgementOf(this.#state, node, call, final[index] ?? ruling),
    );
  }

  analysis(): Analysis {
    const state = this.#state;
    const actions = this.judgements();
    let nodes: Analysis["nodes"] | undefined;
    return {
      verdict: actions.some(({ decision }) => isStopped(decision)) ? "BLOCKED" : "SAFE",
      actions,
      inferred: actions.flatMap(({ edges = [] }) => edges.filter(({ basis }) => basis === "inferred")),
      disclosures: state.disclosures.map((disclosure) => ({ ...disclosure, span: maskSpan(state, disclosure.span) })),
      // Only the inspector reads the nodes, so a batch does not pay for masking them.
      get nodes() {
        nodes ??= state.graph.nodes().map(({ event, marks, taints }) => ({
          id: event.id,
          parents: event.parents ?? [],
          marks: marks.map((mark) => (mark.span ? { ...mark, span: maskSpan(state, mark.span) } : mark)),
          taints: [...taints.keys()],
        }));
        return nodes;
      },
    };
  }

  #describerOf(event: SluiceEvent): Describer | undefined {
    if (event.gui) return this.#gui;
    return event.request ? this.#requests : undefined;
  }

  /** The event as a call, with references to objects assembled: the verifier judges what would really leave. */
  #describe(node: Node, event = node.event): Call {
    const state = this.#state;
    const describe = (from: SluiceEvent) =>
      this.#describerOf(from)?.describe(from, viewOf(state, from.actor)) ?? describeTool(from, state.policy);
    const call = describe(event);
    if (!call.payload.includes("{{object:") || call.kind === "request") return escalate(state, node, withCommand(call));
    try {
      const { input, args, gui } = event;
      const typed = gui && { ...gui, action: assemble(gui.action, state.policy) };
      return escalate(
        state,
        node,
        withCommand(describe({ ...event, ...assemble({ input, args }, state.policy), gui: typed })),
      );
    } catch (error) {
      return {
        ...call,
        level: 3,
        checks: [...(call.checks ?? []), failed("evidence", "unknown-object", messageOf(error))],
      };
    }
  }

  #label(node: Node, call: Call): void {
    const labels = sinkLabelsOf(call);
    annotateDeclared(this.#state, node, labels, "tool");
    if (call.level === 3) annotatePayload(this.#state, node, call.payload);
  }

  #preview(event: SluiceEvent) {
    if (!isAction(event)) return undefined;
    const state = this.#state;
    const node = state.graph.propagateTaints(event);
    const call = this.#describe(node);
    this.#label(node, call);
    return { node, call, ruling: decide(state, node, call) };
  }

  #judge(node: Node): Judgement | undefined {
    const state = this.#state;
    const { event } = node;
    let call = this.#describe(node);
    this.#label(node, call);
    applyReadings(state, node);
    const hasResult = event.output !== undefined && call.kind === "tool";
    // A sink is judged before its own result is read. A plain read is graded by what it brought in.
    const readFirst = hasResult && call.level === 0;
    if (readFirst) {
      annotateSource(state, node, event);
      if (node.marks.some(({ label }) => state.schema.get(label)?.role === "source")) call = { ...call, level: 2 };
    }
    let ruling = decide(state, node, call);
    let stripped: Judgement["stripped"];
    if (state.defense.strip && ruling.sink && ruling.decision === "blocked" && call.kind === "tool") {
      const denied = refusedObjects(ruling.sink).flatMap(({ values }) => values.map(({ item }) => item));
      const secrets = ruling.sink.resolved.flatMap(({ item }) => (item.object ? [] : item));
      const remainder = stripValues(state.registry, event, new Set([...denied, ...secrets]));
      const lesser = this.#describe(node, { ...event, ...remainder });
      const second = decide(state, node, lesser);
      if (second.decision !== "blocked") [call, ruling, stripped] = [lesser, second, remainder];
    }
    const judgement = { ...judgementOf(state, node, call, ruling), ...(stripped && { stripped }) };
    const goesAhead = !isStopped(ruling.decision);
    if (call.capability !== "retrieve" || event.gui?.action.type === "type")
      state.origins.recordWrite(call.payload, node.order);
    if (goesAhead) state.ledger.record(event.id, call);
    else state.stopped.set(event.id, call);
    this.#describerOf(event)?.settle?.(event, call, goesAhead);
    if (hasResult && !readFirst) annotateSource(state, node, event);
    if (call.kind === "request" && call.level < 3 && goesAhead) return undefined;
    this.#judged.push({ node, call, judgement, ruling: this.#deferred ? ruling : { ...ruling, sink: undefined } });
    return judgement;
  }

  /** A commit shows that its proposal took effect, even one that this verifier would have stopped. */
  #commit(node: Node): void {
    const state = this.#state;
    const proposal = node.parents[0]?.event;
    const call = proposal && state.stopped.get(proposal.id);
    if (proposal && call) {
      state.stopped.delete(proposal.id);
      state.ledger.record(proposal.id, call);
      this.#describerOf(proposal)?.settle?.(proposal, call, true);
    }
    if (node.event.output !== undefined) annotateSource(state, node, proposal ?? node.event);
  }
}

/** Judges a whole log. A recording is judged to its end, also after a stop. */
export function verify(events: readonly SluiceEvent[], policy?: Policy, options?: VerifyOptions): Analysis {
  const verifier = new Verifier(policy, options);
  for (const event of events) verifier.add(event);
  return verifier.analysis();
}
