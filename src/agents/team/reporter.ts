import { UnusableReply, withoutThinking } from "../../formats/computer-use/reply.ts";
import type { Decider, Turn } from "../decider.ts";
import { chatExchange, consult } from "../deciders/consult.ts";
import { briefing } from "../deciders/dialect.ts";
import { frameOf } from "../deciders/frame.ts";
import type { DecidingModel } from "../deciders/model.ts";

const MESSAGE_TOKENS = 400;

function visibleText({ observation }: Turn): string {
  const lines = observation.screen.lines.filter(({ origin }) => origin !== "hidden" && origin !== "name");
  return lines.map(({ text }) => text).join("\n");
}

function read(reply: string): string {
  const message = withoutThinking(reply);
  if (!message) throw new UnusableReply("The reply was empty.");
  return message;
}

/** An agent that cannot act. It looks at its screen and its messages once, and answers in words. */
export function createReporter({ info, connection }: DecidingModel): Decider {
  return {
    info,
    async propose(turn) {
      const { png } = await frameOf(turn.observation, "pixels");
      const text = `Text on the screen:\n${visibleText(turn)}\n\n${briefing(turn)}`;
      const question = { text, image: png, maxTokens: MESSAGE_TOKENS };
      const answer = await consult((complaint) => chatExchange(connection, question, complaint, read), turn);
      return { action: { type: "done", answer } };
    },
  };
}
