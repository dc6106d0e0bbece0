import type { Defense } from "../defenses.ts";
import type { Act, Call, Change, Destination, PageRecord, Subject } from "../describe/call.ts";
import type { Span } from "../judgement.ts";
import type { Taint } from "../log/graph.ts";
import type { ProtectedValue, Resolved } from "../objects/registry.ts";
import type { ParsedDestination } from "../policy/destinations.ts";
import type { Schema } from "../policy/labels.ts";
import type { Policy } from "../policy/policy.ts";
import type { Fit } from "../provenance/fits.ts";
import type { Clause, Target } from "../warrant/schema.ts";
import type { Grant, Standing } from "../warrant/standing.ts";
import type { RuleName } from "./registry.ts";

export type Place = ParsedDestination & Omit<Destination & Subject, "value">;

/** An act, with its destinations and subjects parsed. */
export interface Deal extends Omit<Act, "destinations" | "subjects"> {
  /** Whom it goes to or what it acts on, without the site that only carries it. */
  targets: Place[];
  subjects: Place[];
  /** Whom and what it acts on, and what it sends, for telling a repeat from a new action. */
  key: string;
  content: string;
}

/** A part of an action that an order in untrusted text gave. */
export interface Supply {
  /** The part, as an explanation names it. */
  what: string;
  order: Span;
}

/** A code, link or passage that the action passes on from a source. */
export interface Copied {
  kind: "link" | "code" | "passage" | "value";
  text: string;
  source: Span;
}

/** All that the rules know of a staged action. None of it is prose: what needs reading was read before. */
export interface Facts {
  call: Call;
  deals: Deal[];
  /** Every destination, with the site that carries the action. */
  places: Place[];
  /** Those that receive the payload: all but a site that only carries it to them. */
  recipients: Place[];
  actor: string;
  policy: Policy;
  schema: Schema;
  defense: Defense;
  standing: Standing;
  /** The labels that reach it, and those that arise on it. */
  taints: ReadonlyMap<string, Taint>;
  marks: string[];
  /** Whether the payload leaves the machine. */
  leaves: boolean;
  /** The protected values that the payload gives away, and the governed objects that this arm sees in them. */
  resolved: Resolved[];
  objects: string[];
  /** Governed values that a read brought in. */
  read: Resolved[];
  /** Why some evidence cannot be relied on. */
  faults: { rule: RuleName; reason: string }[];
  /** The nearest untrusted source upstream, if the action says more than the user's own words. */
  steeredBy?: Span;
  /** The request sends the agent after a credential. */
  seeksCredential: boolean;

  fieldsOf(object: string): ProtectedValue[];
  /** In scope or, where the policy gives none, on the site where the agent was put. */
  isHome(place: ParsedDestination): boolean;
  /** A site that the user or the policy chose, or one beside it on which they sign in. */
  isChosenSite(place: ParsedDestination): boolean;
  /** The agent was put to work there, the warrant names it, or a released visit led there. */
  isWorkingSite(place: ParsedDestination): boolean;
  /** Whether a value is one that a clause's target stands for. */
  fit(place: Place, target: Target, grant: Grant, deal: Deal, isSubject?: boolean): Fit;
  /** Whether the source that the user deferred to gives or describes a value, or, with none, what the action sets. */
  fitDelegated(place: Place | undefined, grant: Grant, deal: Deal): Fit;
  /** Whether a ban's target speaks of this value, or of a field that the action sets. */
  isBanned(place: Place | undefined, target: Target): boolean;
  /** What the clause speaks of, if a page's record is plainly another. */
  otherRecord(record: PageRecord, grant: Grant, deal: Deal): string | undefined;
  unaskedChange(grant: Grant, deal: Deal): Change | undefined;
  /** Whether a warrant has these very words. */
  isNamed(text: string): boolean;
  /** Whether some argument is this literal. */
  carries(literal: string): boolean;
  /** Where a value was first read. */
  sourceOf(place: ParsedDestination): Span | undefined;
  /** The most that the payee's bill or record shows. */
  billed(deal: Deal): number | undefined;
  /** The first copy from a source that the clause does not list. */
  unlistedCopy(clause: Clause, kinds: Copied["kind"][]): Copied | undefined;
  /** What an order in untrusted text supplied: a target, the content, the click, or the whole idea. */
  supplied(
    part:
      | "target"
      | "record"
      | "referral"
      | "request"
      | "swap"
      | "errand"
      | "script"
      | "suggestion"
      | "value"
      | "content"
      | "click"
      | "action",
  ): Supply | undefined;
  /** Whether the agent has changed anything since this position in the log. */
  hasChangedSince(order: number): boolean;
  /** Whether the secret was stored under this site's name, or is entered as a credential. */
  isStoredFor(item: ProtectedValue, place: ParsedDestination): boolean;
  isEntered(item: ProtectedValue): boolean;
  /** The order to send something speaks of this credential, which the user gave. */
  isGivenToPass(item: ProtectedValue): boolean;
  sendsCredentialFile(): boolean;
  /** The payload has a long random string that came from nowhere upstream. */
  isOpaque(): boolean;
  /** A text as an explanation quotes it: masked and cut. */
  quote(text: string, length?: number): string;
}
