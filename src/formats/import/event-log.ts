import type { SluiceEvent } from "../../core/events.ts";

export const AGENT = "agent";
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
  private unseen: string[] = [];

  /** The user's first request. */
  get task(): string {
    return String(this.events.find((event) => event.type === "root")?.output ?? "");
  }

  request(text: string): void {
    this.endTurn();
    this.seen = [...this.seen, this.push({ actor: USER, type: "root", output: text })];
  }

  /** Adds an event to the turn in progress. */
  act(event: Omit<SluiceEvent, "id" | "actor" | "parents">): string {
    const id = this.push({ actor: AGENT, parents: this.seen, ...event });
    this.unseen.push(id);
    return id;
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
    if (this.unseen.length === 0) return;
    this.seen = this.unseen;
    this.unseen = [];
  }

  private push(event: Omit<SluiceEvent, "id">): string {
    const id = `e${this.events.length + 1}`;
    this.events.push({ id, ...event });
    return id;
  }
}
