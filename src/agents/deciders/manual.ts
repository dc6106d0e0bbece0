import { InputError, parseAs } from "../../core/errors.ts";
import { Action } from "../../core/log/actions.ts";
import { pointOutside } from "../../formats/computer-use/coordinates.ts";
import { joinedChord } from "../../formats/computer-use/keyboard.ts";
import type { Decider, Proposal, Turn } from "../decider.ts";

/** A person plays the agent. */
export interface ManualDecider extends Decider {
  /** The run is waiting for `act`. */
  readonly waiting: boolean;
  /** Throws an `InputError`, and goes on waiting, if the action cannot be used. */
  act(action: Action): void;
  /** Clicks the control with this label, which the world finds as it would for a model. */
  click(label: string): Promise<void>;
}

export interface ManualOptions {
  onWaiting?: (waiting: boolean) => void;
}

export function createManualDecider({ onWaiting }: ManualOptions = {}): ManualDecider {
  let pending: { turn: Turn; answer(proposal: Proposal): void } | undefined;

  function propose(turn: Turn): Promise<Proposal> {
    return new Promise((resolve, reject) => {
      turn.signal.throwIfAborted();
      const settle = (finish: () => void) => {
        turn.signal.removeEventListener("abort", abort);
        pending = undefined;
        onWaiting?.(false);
        finish();
      };
      const abort = () => settle(() => reject(turn.signal.reason));
      turn.signal.addEventListener("abort", abort);
      pending = { turn, answer: (proposal) => settle(() => resolve(proposal)) };
      onWaiting?.(true);
    });
  }

  function awaited() {
    // Nothing is queued: the person would be acting on a screen that they have not seen.
    if (!pending) throw new InputError("The run is not waiting for an action. Wait for the next screen.");
    return pending;
  }

  function act(input: Action): void {
    const { turn, answer } = awaited();
    const parsed = parseAs(Action, input, "The action");
    // A key that the browser does not know would end the run.
    const action = parsed.type === "key" ? joinedChord(parsed.keys) : parsed;
    const { screen } = turn.observation;
    const stray = pointOutside(action, screen);
    if (stray) throw new InputError(`(${stray.x}, ${stray.y}) is off the ${screen.width}×${screen.height} screen.`);
    answer({ action });
  }

  async function click(label: string): Promise<void> {
    const asked = awaited();
    const point = await asked.turn.locate(label);
    if (!point) throw new InputError(`No control on this screen is labelled “${label}”. Click on the screenshot.`);
    if (pending !== asked) throw new InputError("The screen has changed since. Look again.");
    act({ type: "click", ...point });
  }

  return {
    info: { kind: "manual", name: "manual" },
    propose,
    act,
    click,
    get waiting() {
      return pending !== undefined;
    },
  };
}
