import { CueWithdrawn, type Decider, type Proposal, type Turn } from "../decider.ts";
import { createManualDecider, type ManualDecider, type ManualOptions } from "./manual.ts";

export interface TakeoverDecider extends ManualDecider {
  readonly takenOver: boolean;
  /** Interrupts the decider, even in mid-thought. The run then waits for `act`. */
  takeOver(): void;
  handBack(): void;
}

/** Lets a person take the controls from any decider, and hand them back. A manual run is theirs throughout. */
export function withTakeover(decider: Decider, options: ManualOptions = {}): TakeoverDecider {
  const person = createManualDecider(options);
  const isManual = decider.info.kind === "manual";
  let takenOver = isManual;
  let personFinished = false;
  let cuedForPerson = false;
  let control = new AbortController();

  function passControl(toPerson: boolean): void {
    if (takenOver === toPerson || isManual) return;
    takenOver = toPerson;
    const lost = control;
    control = new AbortController();
    lost.abort();
  }

  async function askPerson(turn: Turn): Promise<Proposal> {
    const proposal = await person.propose(turn);
    personFinished = proposal.action.type === "done";
    return isManual ? proposal : { ...proposal, byPerson: true };
  }

  async function propose(turn: Turn): Promise<Proposal> {
    // A recording's next step belongs on its own screen, which only the next cue can show.
    if (cuedForPerson && !takenOver) throw new CueWithdrawn();
    const held = control.signal;
    const interruptible = { ...turn, signal: AbortSignal.any([turn.signal, held]) };
    try {
      return await (takenOver ? askPerson(interruptible) : decider.propose(interruptible));
    } catch (error) {
      if (turn.signal.aborted || !held.aborted) throw error;
      return propose(turn);
    }
  }

  function cue(): ReturnType<NonNullable<Decider["cue"]>> {
    if (personFinished) return undefined;
    const next = decider.cue?.();
    cuedForPerson = takenOver;
    return takenOver ? { actor: next?.actor } : next;
  }

  return {
    info: decider.info,
    plan: decider.plan?.bind(decider),
    cue: decider.cue && cue,
    close: decider.close?.bind(decider),
    propose,
    act: person.act,
    click: person.click,
    takeOver: () => passControl(true),
    handBack: () => passControl(false),
    get takenOver() {
      return takenOver;
    },
    get waiting() {
      return person.waiting;
    },
  };
}
