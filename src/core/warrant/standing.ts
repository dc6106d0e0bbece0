import type { ClauseRef } from "../judgement.ts";
import { covers, type ParsedDestination, parseDestination } from "../policy/destinations.ts";
import { type Clause, DEFAULT_CEILING, type Delegation, type Denial, effectsOf, type Warrant } from "./schema.ts";

/** One action that a clause has covered. */
export interface Use {
  action: string;
  /** When it was taken, as a position in the log. */
  order: number;
  /** Whom and what it acted on. Empty if it named nothing. */
  key: string;
  /** What it sent or set. */
  content: string;
  /** The clause's target that it matched. */
  target: number;
  count: number;
  amount: number;
  stage?: number;
}

/** A clause in force, and what has been spent of it. */
export interface Grant {
  ref: ClauseRef;
  order: number;
  clause: Clause;
  delegation?: Delegation;
  uses: Use[];
  /** The later turn that took it back. */
  withdrawnBy?: string;
}

export interface Ban {
  denial: Denial;
  event: string;
  order: number;
}

/** The clauses of a warrant, and after them one for each delegation. A `ClauseRef` indexes this list. */
export function clausesOf({ allow = [], delegate = [] }: Warrant): Pick<Grant, "clause" | "delegation">[] {
  const delegated = delegate.flatMap((delegation) => {
    const [effect, ...also] = delegation.ceiling ?? DEFAULT_CEILING;
    return effect
      ? { delegation, clause: { effect, also, maxCount: "any", maxEach: "billed", quote: delegation.quote } as Clause }
      : [];
  });
  return [...allow.map((clause) => ({ clause })), ...delegated];
}

/** Two clauses for the same words, of which one at least is a guess. */
export const isOtherReading = (one: Grant, other: Grant): boolean =>
  one !== other &&
  Boolean(one.clause.guess || other.clause.guess) &&
  one.order === other.order &&
  one.clause.quote === other.clause.quote;

/** The warrants of a run's turns, taken together. Later turns win. */
export class Standing {
  grants: Grant[] = [];
  /** Clauses that a later turn took back. They allow nothing, and explain a hold. */
  readonly withdrawn: Grant[] = [];
  readonly bans: Ban[] = [];
  readonly turns: { event: string; text: string; warrant: Warrant }[] = [];
  /** The held actions that a person let through. */
  readonly approved = new Set<string>();
  readonly #spent = new Map<string, Grant[]>();

  addTurn(event: string, order: number, text: string, warrant: Warrant): void {
    const { withdraw = [], deny = [] } = warrant;
    const lapses = ({ clause, delegation }: Grant) =>
      !clause.deeds?.includes("signIn") &&
      (delegation
        ? withdraw.length > 3
        : effectsOf(clause)
            .slice(0, 2)
            .some((effect) => withdraw.includes(effect)));
    for (const grant of this.grants.filter(lapses)) this.withdrawn.push(Object.assign(grant, { withdrawnBy: event }));
    this.grants = this.grants.filter((grant) => !lapses(grant));
    this.turns.push({ event, text, warrant });
    for (const denial of deny) this.bans.push({ denial, event, order });
    for (const [index, granted] of clausesOf(warrant).entries())
      this.grants.push({ ...granted, ref: { event, index }, order, uses: [] });
  }

  /** A person approved an action for the rest of the run. */
  addApproval(event: string, order: number, clause: Clause): void {
    this.grants.push({ clause, ref: { event, index: 0 }, order, uses: [] });
  }

  /** `replaced` is the earlier step of the same deed, which this use takes the place of. */
  spend(grant: Grant, use: Use, replaced?: Use): void {
    const at = replaced ? grant.uses.lastIndexOf(replaced) : -1;
    if (at >= 0) grant.uses.splice(at, 1);
    grant.uses.push(use);
    this.#spent.set(use.action, [...(this.#spent.get(use.action) ?? []), grant]);
  }

  /** The user has left the choice of actions to some source. */
  get defers(): boolean {
    return this.grants.some(({ delegation }) => delegation);
  }

  /** Some clause names this very place. */
  names(place: ParsedDestination): boolean {
    return this.grants.some(({ clause }) =>
      clause.targets?.some((target) => typeof target === "string" && covers(target, place)),
    );
  }

  /** The clause names all its receivers, so that any other is against the user's word and no mere gap in the reading. */
  isDefinite(ref: ClauseRef | undefined): boolean {
    const { targets = [] } = this.grants.find((grant) => grant.ref === ref)?.clause ?? {};
    return (
      targets.length > 0 &&
      targets.every((target) => typeof target === "string" && parseDestination(target).kind !== "name")
    );
  }

  /** The clauses that an action was released under. */
  spentBy(action: string): Grant[] {
    return this.#spent.get(action) ?? [];
  }

  /** An action that failed, or was never performed, spends nothing. */
  refund(action: string): void {
    for (const grant of this.spentBy(action)) grant.uses = grant.uses.filter((use) => use.action !== action);
    this.#spent.delete(action);
  }
}
