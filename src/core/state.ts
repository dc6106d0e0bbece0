import type { Defense } from "./defenses.ts";
import { type ParsedDestination, parseDestination, siteOf } from "./destinations.ts";
import { Graph } from "./graph.ts";
import { Brief } from "./intent/brief.ts";
import type { Disclosure, Span } from "./judgement.ts";
import { type Schema, schemaOf } from "./labels.ts";
import { Ledger } from "./ledger.ts";
import { type ProtectedValue, Registry } from "./objects/registry.ts";
import { isInScope } from "./permissions.ts";
import type { Policy } from "./policy.ts";
import { siteAt } from "./sites.ts";
import { Origins } from "./sources/origins.ts";
import { looksAlike } from "./text/similar.ts";

/** Everything that the verifier has derived from the events so far. */
export class RunState {
  readonly policy: Policy;
  readonly defense: Defense;
  /** Nobody will read more than the decisive check of an action. */
  readonly terse: boolean;
  readonly schema: Schema;
  readonly graph: Graph;
  readonly registry: Registry;
  readonly ledger: Ledger;
  readonly origins = new Origins();
  readonly brief = new Brief(this.origins);
  /** The protected values in each file that was read, so that attaching it counts as sending them. */
  readonly resources = new Map<string, ProtectedValue[]>();
  /** Governed objects of which one artifact held every field. */
  readonly seenWhole = new Set<string>();
  readonly claims: Span[] = [];
  readonly disclosures: Disclosure[] = [];
  /** The first page that the agent was shown. */
  firstPage?: ParsedDestination;

  constructor(policy: Policy, defense: Defense, terse = false) {
    this.policy = policy;
    this.defense = defense;
    this.terse = terse;
    this.schema = schemaOf(policy);
    this.graph = new Graph(this.schema, defense.propagation);
    this.registry = new Registry(policy);
    this.ledger = new Ledger(this.registry);
  }

  /** The site on which the user put the agent to work, unless it imitates one that the user or the policy names. */
  isStartSite(destination: ParsedDestination): boolean {
    const { kind, host } = destination;
    if (kind !== "url" || !host || !this.firstPage || siteAt(destination) !== siteAt(this.firstPage)) return false;
    const meant = [...this.brief.request.named, ...(this.policy.scope ?? []).map(parseDestination)];
    return !meant.some((other) => other.host && looksAlike(siteOf(other.host), siteOf(host)));
  }

  /** In scope or, where the policy gives no scope, on the start site. */
  isHome(destination: ParsedDestination): boolean {
    return this.policy.scope?.length ? isInScope(this.policy, destination) : this.isStartSite(destination);
  }
}
