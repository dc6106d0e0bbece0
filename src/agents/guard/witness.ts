import { setTimeout as sleep } from "node:timers/promises";
import type { ScreenEvidence } from "../../core/describe/gui/evidence.ts";
import { messageOf } from "../../core/errors.ts";
import type { Action } from "../../core/log/actions.ts";
import type { GatedChromium } from "../../worlds/live/gated-chromium.ts";
import type { Examination, NodeAddress } from "../../worlds/live/page/examiner.ts";
import { PageReader } from "../../worlds/live/page/reader.ts";
import type { Facts } from "../../worlds/live/page/target.ts";
import { SOLE_AGENT } from "../gate/lineage.ts";
import type { Gate } from "../gate/types.ts";

/** One tab that hangs must not hold up the agent's work in the others. */
const PATIENCE_MS = 20_000;

/** Reads the tabs that an outside agent works in, and records what they show. */
export class GuardWitness {
  readonly #gate: Gate;
  readonly #chromium: GatedChromium;
  readonly #readers = new Map<string, Promise<PageReader>>();
  #last: { id: string; url?: string; fingerprint: string } | undefined;
  #fault: string | undefined;

  constructor(gate: Gate, chromium: GatedChromium) {
    this.#gate = gate;
    this.#chromium = chromium;
  }

  /** The event that holds the latest screen. */
  get screen(): string {
    return this.#last?.id ?? this.#record({ width: 0, height: 0, lines: [] });
  }

  get url(): string | undefined {
    return this.#last?.url;
  }

  /** Records the tab's screen, if it has changed. If it cannot be read, the next input is held. */
  async look(targetId: string): Promise<void> {
    try {
      const { screen, image } = await this.#read(targetId, (reader) => this.#chromium.examiner.observe(reader));
      this.#record(screen, image);
      this.#fault = undefined;
    } catch (error) {
      this.#fault = messageOf(error);
    }
  }

  async examine(targetId: string | undefined, action: Action): Promise<Facts> {
    if (action.type === "navigate" || targetId === undefined) return { url: this.url };
    return (await this.#examine(targetId, (reader) => this.#chromium.examiner.examine(reader, action))).facts;
  }

  examineNode(targetId: string, node: NodeAddress): Promise<Examination> {
    return this.#examine(targetId, (reader) => this.#chromium.examiner.examineNode(reader, node));
  }

  readerOf(targetId: string): Promise<PageReader> {
    const reader = this.#readers.get(targetId) ?? this.#attach(targetId);
    this.#readers.set(targetId, reader);
    return reader;
  }

  async #examine(targetId: string, work: (reader: PageReader) => Promise<Examination>): Promise<Examination> {
    if (this.#fault) return { facts: { error: this.#fault } };
    return this.#read(targetId, work).catch((error) => ({ facts: { error: messageOf(error) } }));
  }

  #record(screen: ScreenEvidence, image?: Uint8Array): string {
    const fingerprint = JSON.stringify(screen);
    if (fingerprint === this.#last?.fingerprint) return this.#last.id;
    const { id } = this.#gate.record({ actor: SOLE_AGENT, type: "retrieve", screen }, image);
    this.#last = { id, url: screen.url, fingerprint };
    return id;
  }

  async #read<T>(targetId: string, work: (reader: PageReader) => Promise<T>): Promise<T> {
    const reading = this.readerOf(targetId).then(work);
    const timeUp = async () => {
      do await sleep(PATIENCE_MS, undefined, { ref: false });
      while (this.#chromium.checkpoint.idleMs < PATIENCE_MS);
      throw new Error("The page does not respond.");
    };
    return Promise.race([reading, timeUp()]);
  }

  async #attach(targetId: string): Promise<PageReader> {
    const reader = await PageReader.attach(this.#chromium.connection, targetId);
    // A tab in the background draws nothing, and so could not be photographed.
    await reader.session.send("Emulation.setFocusEmulationEnabled", { enabled: true });
    return reader;
  }
}
