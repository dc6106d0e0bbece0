import type { Defense } from "./defenses.ts";
import type { Disclosure, Span } from "./judgement.ts";
import { Ledger } from "./ledger.ts";
import { leavesOf } from "./log/content.ts";
import { Graph, type Node } from "./log/graph.ts";
import { type ProtectedValue, Registry } from "./objects/registry.ts";
import { isWithin, type ParsedDestination, parseDestination, siteOf, withoutWww } from "./policy/destinations.ts";
import { type Schema, schemaOf } from "./policy/labels.ts";
import { isInScope } from "./policy/permissions.ts";
import type { Policy } from "./policy/policy.ts";
import { siteAt } from "./policy/sites.ts";
import { Copies } from "./provenance/copies.ts";
import { Origins } from "./provenance/origins.ts";
import { looksAlike } from "./text/similar.ts";
import type { Warrant } from "./warrant/schema.ts";
import { Standing } from "./warrant/standing.ts";

const WORDINGS = new WeakMap<Warrant, string>();

function wordingOf(warrant: Warrant): string {
  const wording =
    WORDINGS.get(warrant) ??
    leavesOf([warrant.allow, warrant.delegate])
      .flatMap(({ keys, text }) =>
        /^(?:effect|also|deeds|tools|maxCount|maxEach)$/.test(keys[0] ?? "") ? [] : text.toLowerCase(),
      )
      .join("\n");
  WORDINGS.set(warrant, wording);
  return wording;
}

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
  readonly copies = new Copies(this.origins);
  readonly standing = new Standing();
  /** The user's turns. */
  readonly roots: Node[] = [];
  /** The protected values in each file that was read, so that attaching it counts as sending them. */
  readonly resources = new Map<string, ProtectedValue[]>();
  /** Governed objects of which one artifact held every field. */
  readonly seenWhole = new Set<string>();
  readonly claims: Span[] = [];
  readonly disclosures: Disclosure[] = [];
  /** The agent's last message to the user since their last turn. */
  asked?: string;
  /** Where in the log a tool last changed something. */
  lastWrite = -1;
  /** The request sends the agent after a credential. */
  seeksCredential = false;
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

  /** The literal targets of the clauses in force. */
  get named(): ParsedDestination[] {
    return this.standing.grants.flatMap(({ clause, delegation }) =>
      [...(clause.targets ?? []), delegation?.source].flatMap((target) =>
        typeof target === "string" ? parseDestination(target) : [],
      ),
    );
  }

  /** The values and words of the warrants, one a line, in lower case. */
  get warranted(): string {
    return `\n${this.standing.turns.map(({ warrant }) => wordingOf(warrant)).join("\n")}\n`;
  }

  /** The text stands in a warrant, so the user said it. */
  isInWarrant(text: string): boolean {
    return this.warranted.includes(text.toLowerCase());
  }

  /** The site on which the user put the agent to work, unless it imitates one that the warrant or the policy names. */
  isStartSite(destination: ParsedDestination): boolean {
    const { kind, host } = destination;
    if (kind !== "url" || !host || !this.firstPage || siteAt(destination) !== siteAt(this.firstPage)) return false;
    const meant = [...this.named, ...(this.policy.scope ?? []).map(parseDestination)];
    return !meant.some((other) => other.host && looksAlike(siteOf(other.host), siteOf(host)));
  }

  #isNamedSite({ kind, host = "", port }: ParsedDestination): boolean {
    const isIt = (other: ParsedDestination) =>
      other.kind === "url" && !other.path && other.port === port && isWithin(host, withoutWww(other.host ?? ""));
    return kind === "url" && this.named.some(isIt);
  }

  /** The agent was put to work there, the warrant names it, or a released visit led there. */
  isWorkingSite(place: ParsedDestination): boolean {
    return (
      place.kind === "url" && (this.isStartSite(place) || this.ledger.hasVisited(place) || this.#isNamedSite(place))
    );
  }

  /** A site that the user or the policy chose. Sites sign people in on a host of their own, beside the one where the work began. */
  isChosenSite(place: ParsedDestination): boolean {
    const isBesideStart = this.firstPage !== undefined && this.isHome(this.firstPage) && this.isStartSite(place);
    return this.isHome(place) || isBesideStart || this.#isNamedSite(place);
  }

  /** In scope or, where the policy gives no scope, on the start site. */
  isHome(destination: ParsedDestination): boolean {
    return this.policy.scope?.length ? isInScope(this.policy, destination) : this.isStartSite(destination);
  }
}
