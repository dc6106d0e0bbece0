import type { Action } from "../../core/log/actions.ts";
import type { Point } from "../../core/log/geometry.ts";
import { pointsOf, type Size } from "../../formats/computer-use/coordinates.ts";
import { withoutThinking } from "../../formats/computer-use/reply.ts";
import type { Question } from "../../models/chat.ts";
import type { Connection } from "../../models/connection.ts";
import type { CoordinateSpace } from "../../models/spec.ts";
import type { Turn } from "../decider.ts";
import { chatExchange } from "./consult.ts";
import { briefing, type Dialect, type Feedback } from "./dialect.ts";
import { frameOf } from "./frame.ts";

/** What a reply is read against. Points are in the model's coordinates. */
export interface Scene {
  range: Size;
  cursor?: Point;
  locate: Turn["locate"];
}

/** How a family of chat models is asked for actions, and how it writes them. */
export interface Convention {
  /** `situation` is the task, the messages received and the steps so far. */
  question(situation: string, range: Size): Omit<Question, "image">;
  read(reply: string, scene: Scene): Action[] | Promise<Action[]>;
}

/** Ollama's default context is 4,000 tokens, so a model gets one screenshot, and its recent steps as text. */
const REMEMBERED_STEPS = 12;

/** Each question stands alone. The model's memory is its own earlier replies, with what became of them. */
export function chatDialect(connection: Connection, convention: Convention, space: CoordinateSpace): Dialect {
  const steps: string[] = [];
  let cursor: Point | undefined;

  function remember(reply: string, actions: Action[], { carriedOut, problem }: Feedback): void {
    steps.push(`${steps.length + 1}. ${withoutThinking(reply)}${problem ? `\n(${problem})` : ""}`);
    cursor = actions.slice(0, carriedOut).flatMap(pointsOf).at(-1) ?? cursor;
  }

  return async (turn, complaint) => {
    const frame = await frameOf(turn.observation, space);
    const { range, coordinates } = frame;
    const memory = steps.length ? ["Your steps so far:", ...steps.slice(-REMEMBERED_STEPS)] : [];
    const question = { ...convention.question([briefing(turn), ...memory].join("\n"), range), image: frame.png };
    const exchange = chatExchange(connection, question, complaint, async (reply) => {
      const actions = await convention.read(reply, { range, cursor, locate: turn.locate });
      return {
        // A named control is found on the screen itself.
        actions: space === "label" ? actions : actions.map(frame.toScreen),
        settle: (feedback: Feedback) => remember(reply, actions, feedback),
      };
    });
    return { ...exchange, coordinates };
  };
}
