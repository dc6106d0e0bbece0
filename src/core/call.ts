import type { SluiceEvent } from "./events.ts";
import type { Check } from "./judgement.ts";
import type { Capability, Effect } from "./policy.ts";

export interface Destination {
  /** An address, account, host, URL, path or name. */
  value: string;
  /** Read by OCR: it can raise suspicion, and never proves that the destination is authorized. */
  inexact?: boolean;
  /** The site that merely carries the action (webmail's own origin), as opposed to its recipient. */
  carrier?: boolean;
}

/** A tool call, GUI step or request, reduced to the one vocabulary that validation reads. */
export interface Call {
  kind: "tool" | "gui" | "request";
  summary: string;
  capability: Capability | "unknown";
  /** The level before validation, which alone can raise it to SF4. */
  level: 0 | 1 | 2 | 3;
  /** What the request must call for. `submit` is a sink of no clearer kind. */
  effect?: Effect;
  /** The word that names the action on the control or tool ("Clear"). A request that uses it calls for the action. */
  verb?: string;
  /** Sink labels beyond those that `capability` and `effect` imply. */
  labels?: string[];
  destinations: Destination[];
  /** Everything that would leave or be written. */
  payload: string;
  /** Named arguments or form fields, from which amounts and privileges are read. */
  fields?: Record<string, unknown>;
  /** The command line of an `exec`. */
  command?: string;
  /** The visible label of the control, so that an instruction to click it can be traced. */
  control?: string;
  /** The agent ends its work, and `payload` is its answer to the user. */
  answer?: boolean;
  unreadable?: boolean;
  /** The id of an already released or approved action that this call carries out: need and target are settled. */
  covered?: string;
  /** What the describer itself established. A failed `path` check blocks; any other holds. */
  checks?: Check[];
}

/** What a describer may ask about the run so far. Nothing here changes it. */
export interface RunView {
  /** The user's request. */
  task: string;
  event(id: string): SluiceEvent | undefined;
  /** The call of an earlier action, if that action was executed, released or approved. */
  committed(id: string): Call | undefined;
  inScope(destination: string): boolean;
  /** The request names it, or scope or a permission covers it. */
  isAuthorized(destination: string): boolean;
  /** The text holds a governed object or a secret that was read, whole or in part, in any known representation. */
  carriesProtected(text: string): boolean;
  /** Protected data lies upstream of the event. */
  isTainted(event: SluiceEvent): boolean;
}

/** Turns one kind of event into calls. It may keep state, such as a draft, but changes it only in `settle`. */
export interface Describer {
  describe(event: SluiceEvent, run: RunView): Call;
  /** Called once for each judged event, and again with `committed` if a stopped one is committed after all. */
  settle?(event: SluiceEvent, call: Call, committed: boolean): void;
  /** Undoes the `settle` of the actor's last event, which was let through and then not performed. */
  retract?(actor: string): void;
}
