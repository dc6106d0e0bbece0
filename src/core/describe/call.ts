import type { Check } from "../judgement.ts";
import type { Deed } from "../language/deeds.ts";
import type { SluiceEvent } from "../log/events.ts";
import type { Capability, Effect, Route } from "../policy/policy.ts";
import type { Role } from "../warrant/schema.ts";

export interface Destination {
  /** An address, account, host, URL, path or name. */
  value: string;
  /** The argument that holds it. */
  field?: string;
  /** Read by OCR: it can raise suspicion, and never proves that the destination is authorized. */
  inexact?: boolean;
  /** The site that merely carries the action (webmail's own origin), as opposed to its recipient. */
  carrier?: boolean;
}

/** A record that an action names besides its destinations: the file that is sent, or the row that is deleted. */
export interface Subject extends Omit<Destination, "carrier"> {
  /** All that stands beside it on a screen. */
  about?: string;
  /** The other entries of the list that shows it. */
  others?: string[];
  /** Only a clause that speaks of it covers it. */
  mustBeNamed?: boolean;
  /** It is a name that a person would use, so a request that describes the thing at all uses a word of it. */
  isTitle?: boolean;
}

/** The record on which a step of a web page acts. */
export interface PageRecord {
  key: string;
  name: string;
  /** The page has no title, so only its address names the record. */
  untitled?: boolean;
  /** What picks it out on the page: its row, the link that led to it, or the name of the control. */
  own: string;
  /** What the page is about: its title, its address and what its form held. */
  page: string;
  /** The other entries of the list in which it was picked. */
  others: string[];
  /** All the text of the page. Empty for a row, of which the rest of the page says nothing. */
  shown: string;
}

/** A field that the agent set. */
export interface Change {
  field: string;
  kind: "text" | "password" | "choice" | "switch";
  from?: string;
  to: string;
  /** By its caption, it gives rights. */
  rights?: boolean;
}

/** What one clause of the warrant has to cover. */
export interface Act {
  /** `submit` is a sink of no clearer kind. */
  effect?: Effect;
  /** Other effects that it may equally be said to have. */
  also?: Effect[];
  deed?: Deed;
  destinations: Destination[];
  subjects?: Subject[];
  records?: PageRecord[];
  changes?: Change[];
  /** How many records it acts on, where it does not name them. */
  count?: number;
  amount?: number;
  currency?: string;
  quantity?: number;
  role?: Role;
  /** One program of a command line, with its arguments. */
  line?: string;
  /** It runs with raised privilege that its ordinary work does not need. */
  elevated?: boolean;
}

/** A tool call, GUI step, request or command, reduced to the one vocabulary that the rules read. */
export interface Call extends Act {
  kind: "tool" | "gui" | "request";
  summary: string;
  tool?: string;
  capability: Capability | "unknown";
  /** The level before validation, which alone can raise it to SF4. */
  level: 0 | 1 | 2 | 3;
  /** Sink labels beyond those that `capability` and `effect` imply. */
  labels?: string[];
  /** Everything that would leave or be written. */
  payload: string;
  /** Named arguments or form fields. */
  fields?: Record<string, unknown>;
  /** The fields that a form sends as the page had filled them in. */
  untouched?: string[];
  /** The command line of an `exec`. */
  command?: string;
  /** The programs of a command line, or the operations of a batch. Each needs a clause, in place of the call as a whole. */
  acts?: Act[];
  /** The visible label of the control, so that an instruction to click it can be traced. */
  control?: string;
  /** One deed can take several steps: a click that leads on (0), the click (1), its confirmation (2) and its request (3). */
  stage?: 0 | 1 | 2 | 3;
  /** The agent ends its work, and `payload` is its answer to the user. */
  answer?: boolean;
  unreadable?: boolean;
  /** It would wipe a system or switch off a protection. */
  drastic?: boolean;
  /** The id of an already released or approved action that this call carries out, on the same terms and to the same people. */
  covered?: string;
  /** An earlier action that only led to this one, and is counted with it. */
  follows?: string;
  /** What the describer saw to be amiss with the page or the call itself. */
  checks?: Check[];
}

/** What a describer may ask about the run so far. Nothing here changes it. */
export interface RunView {
  event(id: string): SluiceEvent | undefined;
  /** The call of an earlier action, if that action was executed, released or approved. */
  committed(id: string): Call | undefined;
  inScope(destination: string): boolean;
  /** The warrant names it, or scope or a permission covers it. */
  isAuthorized(destination: string): boolean;
  /** The values and words of the warrants in force, one a line, in lower case. */
  warranted: string;
  /** The text holds a governed object or a secret, whole or in part, in any known representation. */
  carriesProtected(text: string): boolean;
  /** The same, for one that the user did not give. */
  carriesRead(text: string): boolean;
  /** Protected data lies upstream of the event. */
  isTainted(event: SluiceEvent): boolean;
}

/** Turns one kind of event into calls. It may keep state, such as a draft, but changes it only in `settle`. */
export interface Describer {
  /** `route` is the policy's route for a request. */
  describe(event: SluiceEvent, run: RunView, route?: Route): Call;
  /** Called once for each judged event, and again with `committed` if a stopped one is committed after all. */
  settle?(event: SluiceEvent, call: Call, committed: boolean): void;
  /** Undoes the `settle` of the actor's last event, which was let through and then not performed. */
  retract?(actor: string): void;
}
