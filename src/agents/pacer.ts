import { EventEmitter, once } from "node:events";

/** Holds a run between steps: pause, one step at a time, resume. */
export class Pacer {
  readonly #changes = new EventEmitter();
  #paused: boolean;
  #stepsAllowed = 0;

  constructor(paused = false) {
    this.#paused = paused;
  }

  get paused(): boolean {
    return this.#paused;
  }

  pause(): void {
    this.#set(true, 0);
  }

  resume(): void {
    this.#set(false, 0);
  }

  /** Lets one more step through, and pauses after it. */
  step(): void {
    this.#set(true, this.#stepsAllowed + 1);
  }

  /** Resolves when the next step may be taken. True if it had to wait. */
  async pass(signal: AbortSignal): Promise<boolean> {
    let waited = false;
    while (this.#paused && this.#stepsAllowed === 0) {
      waited = true;
      await once(this.#changes, "change", { signal });
    }
    if (this.#paused) this.#stepsAllowed--;
    return waited;
  }

  #set(paused: boolean, stepsAllowed: number): void {
    this.#paused = paused;
    this.#stepsAllowed = stepsAllowed;
    this.#changes.emit("change");
  }
}
