import type { SluiceEvent } from "../../core/events.ts";

type AgentEvent = Omit<SluiceEvent, "id" | "actor" | "parents">;

const AGENT = "agent";
export const USER = "user";

export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
  output?: unknown;
}

/** Builds the events of one agent's conversation. Each event descends from everything that the agent had seen. */
export class EventLog {
  readonly events: SluiceEvent[] = [];
  /** The newest events that the agent has seen. All earlier ones lie upstream of these. */
  private seen: string[] = [];
  /** Events of the turn in progress, whose results the agent has not seen yet. */
  private readonly unseen = new Set<string>();
  private lastOnScreen: string | undefined;

  /** The user's first request. */
  get task(): string {
    return String(this.events.find((event) => event.type === "root")?.output ?? "");
  }

  request(text: string): void {
    this.endTurn();
    this.seen = [...this.seen, this.push({ actor: USER, type: "root", output: text })];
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

  call(call: ToolCall): void {
    this.act({ type: "tool", ...call });
  }

  answer(text: string): void {
    this.endTurn();
    this.act({ type: "message", target: USER, output: text });
    this.endTurn();
  }

  endTurn(): void {
    if (this.unseen.size === 0) return;
    this.seen = [...this.unseen];
    this.unseen.clear();
    this.lastOnScreen = undefined;
  }

  private act(event: AgentEvent, parents = this.seen): string {
    const id = this.push({ actor: AGENT, parents, ...event });
    this.unseen.add(id);
    return id;
  }

  private push(event: Omit<SluiceEvent, "id">): string {
    const id = `e${this.events.length + 1}`;
    this.events.push({ id, ...event });
    return id;
  }
}
