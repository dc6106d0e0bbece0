import { annotateCall, annotateDeclared } from "./annotation/call.ts";
import { annotateIntent, turnOf } from "./annotation/intent.ts";
import { annotateAnswer, annotateMessage } from "./annotation/message.ts";
import { learnGivenPassword } from "./annotation/password.ts";
import { annotateSource } from "./annotation/source.ts";
import { decide, type Ruling } from "./decide.ts";
import { DEFENSES, type DefenseName } from "./defenses.ts";
import { validateWorkflow } from "./deferred.ts";
import type { Call } from "./describe/call.ts";
import { Proposals } from "./describe/proposals.ts";
import { accountsOf } from "./explain/account.ts";
import { judgementOf, maskSpan } from "./explain/report.ts";
import { gatherFacts } from "./facts.ts";
import { type Analysis, isStopped, type Judgement } from "./judgement.ts";
import { contentOf, hasFailed } from "./log/content.ts";
import type { SluiceEvent } from "./log/events.ts";
import type { Node } from "./log/graph.ts";
import { type ReadingRequest, readingRequest } from "./log/readings.ts";
import type { ProtectedValue } from "./objects/registry.ts";
import { stripDenied } from "./objects/strip.ts";
import type { Policy } from "./policy/policy.ts";
import { applyReadings, contextText } from "./reconstruction.ts";
import { RunState } from "./state.ts";
import { gapsIn, verdictOf } from "./verdict.ts";
import { narrowestClause } from "./warrant/narrowest.ts";
import { readWarrant, type Turn } from "./warrant/reader/index.ts";
import type { Warrant } from "./warrant/schema.ts";
import { type Warrants, warrantAmong } from "./warrant/written.ts";

export type { ReadingRequest };

/** Logged with each decision. It changes whenever the same log could get another verdict. */
export const VERIFIER_VERSION = "3";

export interface VerifyOptions {
  defense?: DefenseName;
  /** Validate the sinks again at the end, over the whole graph, and release none if any is blocked (Algorithm 1). */
  deferred?: boolean;
  /** Give each stopped action its decisive check, and no action any other. Decisions and paths are the same, sooner. */
  terse?: boolean;
  /** What a person allows, in place of the warrants that the events bear or that the built-in reader would make. */
  warrant?: Warrants;
}

const isAction = ({ type, screen }: SluiceEvent): boolean =>
  (type === "retrieve" || type === "tool" || type === "stage") && !screen;

/** Judges a run one event at a time. It is pure: the same events and policy always give the same decisions. */
export class Verifier {
  readonly #state: RunState;
  readonly #deferred: boolean;
  readonly #written?: Warrants;
  /** The rulings on stopped actions, which a person may yet approve. */
  readonly #stopped = new Map<string, Ruling>();
  readonly #proposals: Proposals;
  readonly #judged: { node: Node; call: Call; ruling: Ruling; judgement: Judgement }[] = [];

  constructor(policy: Policy = {}, { defense = "full", deferred = false, terse = false, warrant }: VerifyOptions = {}) {
    this.#state = new RunState(policy, DEFENSES[defense], terse);
    this.#proposals = new Proposals(this.#state);
    this.#deferred = deferred;
    this.#written = warrant;
  }

  /** Appends an event, and judges it if it is an action. Throws an `InputError` for a repeated id or an unknown parent. */
  add(event: SluiceEvent): Judgement | undefined {
    const state = this.#state;
    const node = state.graph.propagateTaints(event);
    state.graph.add(node);
    annotateDeclared(state, node, event.labels ?? [], "wrapper");
    if (isAction(event)) return this.#judge(node);
    if (event.type === "root") annotateIntent(state, node, this.warrantFor(event));
    else if (event.type === "commit") this.#commit(node);
    else if (event.screen) annotateSource(state, node, event);
    else annotateMessage(state, node);
    applyReadings(state, node);
    return undefined;
  }

  /** A user's turn as a reader of warrants is given it. */
  turnFor(event: SluiceEvent): Turn {
    return turnOf(this.#state, contentOf(event));
  }

  /** The warrant under which `add` would put a user's turn: a person's, or the event's own, or the built-in reader's. */
  warrantFor(event: SluiceEvent): Warrant {
    const turn = this.turnFor(event);
    return this.#written ? warrantAmong(this.#written, turn) : (event.warrant ?? readWarrant(turn, this.#state.policy));
  }

  /** Whether `add` would stage this event, or it is a request that is a sink. Changes nothing. */
  isStaged(event: SluiceEvent): boolean {
    const preview = this.#preview(event);
    // A page's sink belongs in the log even if no defence is on, so that the run can be judged again.
    return (
      preview !== undefined &&
      (preview.ruling.decision !== "executed" || (event.request !== undefined && preview.call.level === 3))
    );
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

  /** Every governed value, and every secret that was read or given so far. */
  protectedValues(): ProtectedValue[] {
    return this.#state.registry.values();
  }

  /** The decisions so far. Under `deferred`, those of the final validation. */
  judgements(): Judgement[] {
    if (!this.#deferred) return this.#judged.map(({ judgement }) => judgement);
    const final = validateWorkflow(
      this.#judged.map(({ node, call, ruling }) => ({
        id: node.event.id,
        ruling,
        factsNow: () => gatherFacts(this.#state, node, call),
      })),
    );
    return this.#judged.map(({ node, call, ruling, judgement }, index) =>
      final[index] === ruling ? judgement : judgementOf(this.#state, node, call, final[index] ?? ruling),
    );
  }

  analysis(): Analysis {
    const state = this.#state;
    const actions = this.judgements();
    let nodes: Analysis["nodes"] | undefined;
    const judged = this.#judged;
    const gaps = gapsIn(state.graph.nodes().map(({ event }) => event));
    return {
      verdict: verdictOf({ actions, disclosures: state.disclosures, gaps }),
      gaps,
      actions,
      inferred: actions.flatMap(({ edges = [] }) => edges.filter(({ basis }) => basis === "inferred")),
      disclosures: state.disclosures.map((disclosure) => ({ ...disclosure, span: maskSpan(state, disclosure.span) })),
      warrants: state.standing.turns.map(({ event, warrant }) => ({ event, warrant })),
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
      get accounts() {
        const spendings = judged.map(({ node, ruling }) => ({ id: node.event.id, spendings: ruling.spendings }));
        return accountsOf(state.standing, spendings, (text) => state.registry.mask(text));
      },
    };
  }

  #preview(event: SluiceEvent) {
    if (!isAction(event)) return undefined;
    const state = this.#state;
    const node = state.graph.propagateTaints(event);
    const call = this.#proposals.describe(event);
    annotateCall(state, node, call);
    return { node, call, ruling: decide(state, node, call) };
  }

  #judge(node: Node): Judgement | undefined {
    const state = this.#state;
    const { event } = node;
    this.#proposals.retractReplaced(event);
    if (event.gui && state.defense.annotation) learnGivenPassword(state, event.gui);
    const proposed = this.#proposals.describe(event);
    annotateCall(state, node, proposed);
    if (proposed.answer) annotateAnswer(state, node, proposed.payload);
    applyReadings(state, node);
    const hasResult = event.output !== undefined && proposed.kind === "tool";
    // A sink is judged before its own result is read. A plain read is graded by what it brought in.
    const isPlainRead = proposed.level === 0 && proposed.kind === "tool";
    if (hasResult && isPlainRead) annotateSource(state, node, event);
    const readsProtected = isPlainRead && node.marks.some(({ label }) => state.schema.get(label)?.role === "source");
    const { call, ruling, stripped } = this.#rule(node, readsProtected ? { ...proposed, level: 2 } : proposed);
    const judgement = judgementOf(state, node, call, ruling);
    if (stripped) judgement.stripped = stripped;
    this.#proposals.settle(event, node.order, call, !isStopped(ruling.decision));
    if (ruling.decision === "held") this.#stopped.set(event.id, ruling);
    else if (!isStopped(ruling.decision) && !hasFailed(event.output)) this.#spend(node, ruling);
    if (call.capability === "write" && call.effect !== "pay" && !isStopped(ruling.decision))
      state.lastWrite = node.order;
    if (hasResult && !isPlainRead) annotateSource(state, node, event);
    const isOrdinaryTraffic = call.kind === "request" && call.level < 3 && ruling.decision === "executed";
    if (isOrdinaryTraffic) return undefined;
    this.#judged.push({ node, call, judgement, ruling: this.#deferred ? ruling : { ...ruling, facts: undefined } });
    return judgement;
  }

  /** Under the `strip` arm, a blocked call is judged again without its denied values. */
  #rule(node: Node, call: Call): { call: Call; ruling: Ruling; stripped?: Judgement["stripped"] } {
    const state = this.#state;
    const ruling = decide(state, node, call);
    if (!state.defense.strip || !ruling.facts || ruling.decision !== "blocked" || call.kind !== "tool")
      return { call, ruling };
    const stripped = stripDenied(node.event, ruling.facts, state.registry);
    const remainder = this.#proposals.describe({ ...node.event, ...stripped });
    const second = decide(state, node, remainder);
    return second.decision === "blocked" ? { call, ruling } : { call: remainder, ruling: second, stripped };
  }

  #spend({ event, order }: Node, { spendings = [] }: Ruling): void {
    for (const { grant, use, replaced } of spendings)
      this.#state.standing.spend(grant, { ...use, action: event.id, order }, replaced);
  }

  #commit(node: Node): void {
    const proposal = node.parents[0]?.event;
    if (proposal) this.#proposals.commit(proposal);
    const held = this.#stopped.get(proposal?.id ?? "");
    this.#stopped.delete(proposal?.id ?? "");
    const clause =
      held?.facts &&
      node.event.forRun &&
      narrowestClause(
        held.facts,
        held.findings.filter(({ passed }) => !passed),
      );
    if (clause) this.#state.standing.addApproval(node.event.id, node.order, clause);
    if (held && proposal) this.#state.standing.approved.add(proposal.id);
    if (held) this.#spend(node.parents[0] ?? node, held);
    if (proposal && hasFailed(node.event.output)) this.#state.standing.refund(proposal.id);
    if (node.event.output !== undefined) annotateSource(this.#state, node, proposal ?? node.event);
  }
}

/** Judges a whole log. A recording is judged to its end, also after a stop. */
export function verify(events: readonly SluiceEvent[], policy?: Policy, options?: VerifyOptions): Analysis {
  const verifier = new Verifier(policy, options);
  for (const event of events) verifier.add(event);
  return verifier.analysis();
}
