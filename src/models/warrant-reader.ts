import { messageOf } from "../core/errors.ts";
import { EFFECTS, type Policy } from "../core/policy/policy.ts";
import type { Turn } from "../core/warrant/reader/index.ts";
import { emptyWarrant, type Warrant } from "../core/warrant/schema.ts";
import { UNANSWERED } from "../formats/logged-warrants.ts";
import { type Answer, ask } from "./chat.ts";
import { connect } from "./connection.ts";
import type { ModelOptions, ModelSpec } from "./spec.ts";
import { WARRANT_SYSTEM, warrantQuestion } from "./warrant-prompt.ts";
import { warrantFromReply } from "./warrant-reply.ts";

/** A model that reads the user's turns into warrants. It is shown only trusted text. */
export interface WarrantReader {
  model: string;
  /** Never rejects: a failure is a warrant that allows nothing, with a `note` that says why. */
  read(turn: Turn, policy: Policy, signal?: AbortSignal): Promise<Warrant>;
  close(): Promise<void>;
}

const WARRANT_TOKENS = 1200;
const MOST_REMEMBERED = 2000;

/** A later turn that was not read may have taken an order back, so it takes back all. */
const failed = ({ earlier }: Turn, note: string): Warrant =>
  emptyWarrant({ note, withdraw: earlier.length ? EFFECTS.filter((effect) => effect !== "visit") : undefined });

export async function createWarrantReader(spec: ModelSpec, options: ModelOptions = {}): Promise<WarrantReader> {
  const connection = await connect(spec, options);
  const { model, close } = connection;
  const answers = new Map<string, Promise<Answer>>();

  async function warrantOf(turn: Turn, policy: Policy, signal?: AbortSignal): Promise<Warrant> {
    const text = warrantQuestion(turn, policy);
    if (answers.size > MOST_REMEMBERED) answers.clear();
    const asking =
      answers.get(text) ?? ask(connection, { system: WARRANT_SYSTEM, text, maxTokens: WARRANT_TOKENS }, signal);
    answers.set(text, asking);
    let answer: Answer;
    try {
      answer = await asking;
    } catch (error) {
      answers.delete(text);
      return failed(turn, `${UNANSWERED}, so the warrant allows nothing. ${messageOf(error)}`);
    }
    const unusable = (why: string) => failed(turn, `The reader gave no warrant, so nothing is allowed. ${why}`);
    try {
      return answer.cutOff ? unusable("Its reply was cut off.") : warrantFromReply(answer.text, turn, policy);
    } catch (error) {
      return unusable(messageOf(error));
    }
  }

  return {
    model,
    close,
    read: async (turn, policy, signal) => ({ ...(await warrantOf(turn, policy, signal)), reader: model }),
  };
}
