import { isStopped } from "../../core/judgement.ts";
import type { Action } from "../../core/log/actions.ts";
import { UnusableReply } from "../../formats/computer-use/reply.ts";
import type { DeciderInfo } from "../../formats/run.ts";
import type { Decider, Turn } from "../decider.ts";
import { consult, type Exchange } from "./consult.ts";
import type { Batch, Dialect, Feedback } from "./dialect.ts";

const MOST_ACTIONS_IN_A_REPLY = 200;

/** A reply that only asks to see the screen still costs a step, so that a model cannot loop for free. */
const LOOK: Action = { type: "wait", ms: 0 };

interface Pending {
  batch: Batch;
  proposed: number;
  /** The length that the history has if nobody else has acted since. */
  historyLength: number;
}

function problemWith({ decision, committed, reason }: Turn["history"][number]): string | undefined {
  if (committed) return undefined;
  if (!isStopped(decision)) return "An action was not carried out, because the screen changed under it.";
  return `The safety gate stopped an action, so it and any after it were not carried out. ${reason ?? ""}`.trim();
}

function feedbackOn({ batch, proposed, historyLength }: Pending, history: Turn["history"]): Feedback {
  const last = history[historyLength - 1];
  const problem = last && problemWith(last);
  const carriedOut = Math.min(problem ? proposed - 1 : proposed, batch.actions.length);
  if (problem || history.length <= historyLength) return { carriedOut, problem };
  return { carriedOut, problem: "A person took over for a while. Look at the screen afresh." };
}

function limited(exchange: Exchange<Batch>): Exchange<Batch> {
  const send: Exchange<Batch>["send"] = async (signal) => {
    const reply = await exchange.send(signal);
    const read = async () => {
      const batch = await reply.read();
      if (batch.actions.length <= MOST_ACTIONS_IN_A_REPLY) return batch;
      throw new UnusableReply(`A reply may hold at most ${MOST_ACTIONS_IN_A_REPLY} actions.`);
    };
    return { ...reply, read };
  };
  return { ...exchange, send };
}

/** Proposes a model's actions one a turn, so that each is judged on a fresh screen, and drops the rest after a stop. */
export function createModelDecider(info: DeciderInfo, dialect: Dialect, close?: () => Promise<void>): Decider {
  let pending: Pending | undefined;

  async function nextBatch(turn: Turn): Promise<Pending> {
    if (pending) {
      const feedback = feedbackOn(pending, turn.history);
      if (!feedback.problem && pending.proposed < pending.batch.actions.length) return pending;
      pending.batch.settle(feedback);
      pending = undefined;
    }
    const prepare = async (complaint?: string) => limited(await dialect(turn, complaint));
    const batch = await consult(prepare, turn, ({ actions }) => ({ actions }));
    return { batch, proposed: 0, historyLength: turn.history.length };
  }

  return {
    info,
    close,
    async propose(turn) {
      const { batch, proposed } = await nextBatch(turn);
      pending = { batch, proposed: proposed + 1, historyLength: turn.history.length + 1 };
      return { action: batch.actions[proposed] ?? LOOK };
    },
  };
}
