import { Action } from "../../core/actions.ts";
import { InputError, parseAs } from "../../core/errors.ts";
import { pointOutside } from "../../formats/computer-use/coordinates.ts";
import type { Decider, Proposal, Turn } from "../decider.ts";

/** A person plays the agent. */
export interface ManualDecider extends Decider {
  /** The run is waiting for `act`. */
  readonly waiting: boolean;
  /** Throws an `InputError`, and goes on waiting, if the action cannot be used. */
  act(action: Action): void;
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

  function act(input: Action): void {
    // Nothing is queued: the person would be acting on a screen that they have not seen.
    if (!pending) throw new InputError("The run is not waiting for an action. Wait for the next screen.");
    const action = parseAs(Action, input, "The action");
    const { screen } = pending.turn.observation;
    const stray = pointOutside(action, screen);
    if (stray) throw new InputError(`(${stray.x}, ${stray.y}) is off the ${screen.width}×${screen.height} screen.`);
    pending.answer({ action });
  }

  return {
    info: { kind: "manual", name: "manual" },
    propose,
    act,
    get waiting() {
      return pending !== undefined;
    },
  };
}
