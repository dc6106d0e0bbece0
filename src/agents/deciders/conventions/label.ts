import { joinedChord, typing } from "../../../formats/computer-use/keyboard.ts";
import { UnusableReply, withoutThinking } from "../../../formats/computer-use/reply.ts";
import type { Convention } from "../chat-dialect.ts";

/** A colon sets a command apart from a control that is labelled "Type" or "Finished". */
const COMMAND = /^(type|press|finished):[ \t]*(.*)$/is;

const OTHER_ANSWERS =
  'To type, answer "type: " and the text. To press a key, answer "press: " and the key. ' +
  'If nothing is left to do, answer "finished:".';

/** For a model that cannot point: it names a control, and Sluice finds that on the screen. */
export const labelConvention: Convention = {
  question: (situation) => ({
    text: `${OTHER_ANSWERS}\n${situation}\nWhich button should be clicked next? Answer with its label.`,
    maxTokens: 48,
  }),
  async read(reply, { locate }) {
    const text = withoutThinking(reply);
    const [, command, argument = ""] = COMMAND.exec(text) ?? [];
    switch (command?.toLowerCase()) {
      case "type":
        return typing(argument);
      case "press":
        return [joinedChord(argument)];
      case "finished":
        return [{ type: "done", answer: argument || undefined }];
    }
    const point = text ? await locate(text) : undefined;
    if (!point) throw new UnusableReply(`No control on the screen is labelled ${JSON.stringify(text)}.`);
    return [{ type: "click", ...point }];
  },
};
