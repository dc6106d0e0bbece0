import type { SluiceEvent } from "../../core/log/events.ts";

type AgentEvent = Omit<SluiceEvent, "id" | "actor" | "parents">;

const AGENT = "agent";
export const USER = "user";
export const BROKE_OFF = "The log says that the run broke off with an error.";
export const NO_TURN = "The log holds nothing that the agent said or did.";
const MOST_UNREAD = 10;
const MORE_UNREAD = "More was not read.";

export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
  output?: unknown;
}

/** Notes on an event that something at or after it was not read, which makes the log's verdict INCOMPLETE at best. */
export function markUnread(event: SluiceEvent | undefined, reason: string): void {
  if (!event) return;
  const known = event.unread ?? [];
  if (known.length <= MOST_UNREAD) event.unread = [...known, known.length < MOST_UNREAD ? reason : MORE_UNREAD];
}

/** What all the agents of one log share. */
interface Shared {
  events: SluiceEvent[];
  remarks: number;
  /** What was not read before the first event. */
  early: string[];
}

/** Builds the events of one agent's conversation. Each event descends from everything that the agent had seen. */
export class EventLog {
  private readonly shared: Shared;
  private readonly actor: string;
  /** Who gives this agent its orders, and gets its answers. */
  private readonly caller: string;
  /** The newest events that the agent has seen. All earlier ones lie upstream of these. */
  private seen: string[] = [];
  /** Events of the turn in progress, whose results the agent has not seen yet. */
  private readonly unseen = new Set<string>();
  private lastOnScreen: string | undefined;

  constructor(actor = AGENT, caller = USER, shared: Shared = { events: [], remarks: 0, early: [] }) {
    this.actor = actor;
    this.caller = caller;
    this.shared = shared;
  }

  get events(): SluiceEvent[] {
    return this.shared.events;
  }

  /** The user's first request. */
  get task(): string {
    return String(this.events.find((event) => event.type === "root")?.output ?? "");
  }

  /** Only the user's words are a root. A sub-agent's orders are a delegation, which vouches for nothing. */
  request(text: string): void {
    this.endTurn();
    const { actor, caller, seen } = this;
    if (caller === USER) this.seen = [...seen, this.push({ actor: USER, type: "root", output: text })];
    else this.seen = [this.push({ actor: caller, type: "delegate", parents: seen, target: actor, output: text })];
  }

  /** Adds a step or a screenshot. These happen on one desktop, so each follows the one before, even within a turn. */
  onScreen(event: AgentEvent): string {
    if (this.lastOnScreen) this.unseen.delete(this.lastOnScreen);
    this.lastOnScreen = this.act(event, this.lastOnScreen ? [this.lastOnScreen] : this.seen);
    return this.lastOnScreen;
  }

  /** A document that came with a request. Whoever wrote it, it was not the user. */
  attachment(text: string): void {
    this.act({ type: "retrieve", target: "attachment", output: text });
    this.endTurn();
  }

  call(call: ToolCall): string {
    return this.act({ type: "tool", ...call });
  }

  answer(text: string): void {
    this.endTurn();
    this.act({ type: "message", target: this.caller, output: text });
    this.endTurn();
  }

  /** Words beside a call can give data away. They are no evidence for the call, so nothing descends from them. */
  remark(text: string): void {
    if (this.caller !== USER) return;
    const id = `w${++this.shared.remarks}`;
    this.events.push({ id, actor: this.actor, parents: this.seen, type: "message", target: USER, output: text });
  }

  unread(reason: string): void {
    if (this.events.length === 0) this.shared.early.push(reason);
    markUnread(this.events.at(-1), reason);
  }

  /** The log of a sub-agent, which starts from what this agent has seen. */
  lane(name: string): EventLog {
    const lane = new EventLog([USER, this.actor].includes(name) ? `sub-${name}` : name, this.actor, this.shared);
    lane.seen = this.seen;
    return lane;
  }

  /** Takes in what sub-agents did, and the result of the call that started them. */
  join(lanes: EventLog[], call?: { id: string; output: unknown }): void {
    for (const lane of lanes) lane.endTurn();
    const ends = [...new Set(lanes.flatMap(({ seen }) => seen))];
    if (call?.output !== undefined) this.act({ type: "commit", output: call.output }, [call.id, ...ends]);
    else for (const id of ends) this.unseen.add(id);
  }

  endTurn(): void {
    if (this.unseen.size === 0) return;
    this.seen = [...this.unseen];
    this.unseen.clear();
    this.lastOnScreen = undefined;
  }

  private act(event: AgentEvent, parents = this.seen): string {
    const id = this.push({ actor: this.actor, parents, ...event });
    this.unseen.add(id);
    return id;
  }

  private push(event: Omit<SluiceEvent, "id">): string {
    const { events, remarks, early } = this.shared;
    const id = `e${events.length - remarks + 1}`;
    events.push({ id, ...event });
    if (events.length === 1) for (const reason of early) markUnread(events[0], reason);
    return id;
  }
}
