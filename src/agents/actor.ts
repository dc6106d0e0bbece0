import { createHash } from "node:crypto";
import type { Observation, World } from "../worlds/world.ts";
import type { Turn } from "./decider.ts";
import type { Gate } from "./gate/types.ts";

export interface Sight {
  observation: Observation;
  /** The id of the event that holds the screen. */
  event: string;
}

/** One agent's own context: its task, and what it has seen, done and been told. */
export class Actor {
  readonly name: string;
  readonly history: Turn["history"] = [];
  readonly inbox: Turn["inbox"] = [];
  task: string;
  readonly #seen = new Map<string, string>();

  constructor(name: string, task: string) {
    this.name = name;
    this.task = task;
  }

  /** Looks at the world. A screen is logged the first time that this actor sees it. */
  async look(world: World, gate: Gate): Promise<Sight> {
    const observation = await world.observe();
    const { screen, image } = observation;
    const key = createHash("sha256").update(JSON.stringify(screen)).digest("hex");
    const event = this.#seen.get(key) ?? gate.record({ actor: this.name, type: "retrieve", screen }, image).id;
    this.#seen.set(key, event);
    return { observation, event };
  }
}
