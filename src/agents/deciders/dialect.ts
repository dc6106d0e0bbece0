import type { Action } from "../../core/log/actions.ts";
import type { Turn } from "../decider.ts";
import type { Exchange } from "./consult.ts";

/** What became of a model's last usable reply. */
export interface Feedback {
  /** How many of its actions were carried out, from the first on. */
  carriedOut: number;
  /** Why the next one was not, in words for the model. */
  problem?: string;
}

/** The actions of one reply, in the screen's pixels. */
export interface Batch {
  actions: Action[];
  /** Tells the dialect the outcome, before it is asked again. */
  settle(feedback: Feedback): void;
}

/** One way of talking to a deciding model. `complaint` says why its last reply was unusable. */
export type Dialect = (turn: Turn, complaint?: string) => Promise<Exchange<Batch>>;

const linesOf = ({ task, inbox }: Turn): string[] => [
  `Task: ${task}`,
  ...inbox.map(({ from, text }) => `Message from ${from}: ${text}`),
];

export const briefing = (turn: Turn): string => linesOf(turn).join("\n");

/** For a conversation that the model remembers: the task is told once, and then only the messages that are new. */
export function createBriefer() {
  const known = new Set<string>();
  return {
    news: (turn: Turn): string =>
      linesOf(turn)
        .filter((line) => !known.has(line))
        .join("\n"),
    told(turn: Turn): void {
      for (const line of linesOf(turn)) known.add(line);
    },
  };
}
