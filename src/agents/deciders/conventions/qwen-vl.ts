import { middleOf, type Size } from "../../../formats/computer-use/coordinates.ts";
import { fromQwenReply, QWEN_ACTIONS, QWEN_TOOL } from "../../../formats/computer-use/qwen.ts";
import type { Convention } from "../chat-dialect.ts";

const toolFor = ({ width, height }: Size) => ({
  type: "function",
  function: {
    name: QWEN_TOOL,
    description: `Works a computer's mouse and keyboard. The screen's resolution is ${width}x${height}.`,
    parameters: {
      type: "object",
      required: ["action"],
      properties: {
        action: { type: "string", enum: QWEN_ACTIONS },
        coordinate: { type: "array", description: "[x, y] of a click or move, or of the end of a drag." },
        keys: { type: "array", description: "For key: the keys to press together." },
        text: { type: "string", description: "For type and answer." },
        pixels: { type: "number", description: "For scroll (positive is up) and hscroll (positive is right)." },
        time: { type: "number", description: "For wait, in seconds." },
        status: { type: "string", enum: ["success", "failure"], description: "For terminate." },
      },
    },
  },
});

/** The tool is declared in the prompt, in the tags that Qwen was trained on, so that no server's parser is needed. */
export const qwenConvention: Convention = {
  question: (situation, range) => ({
    system: `# Tools

You can call this function to carry out the user's task:
<tools>
${JSON.stringify(toolFor(range))}
</tools>

End your reply with a call, starting on a new line:
<tool_call>
{"name": <function-name>, "arguments": <args-json-object>}
</tool_call>`,
    text: situation,
    maxTokens: 512,
  }),
  read: (reply, { range, cursor }) => fromQwenReply(reply, middleOf(range), cursor),
};
