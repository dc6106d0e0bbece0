import { z } from "zod";
import { Action } from "../../../core/log/actions.ts";
import { joinedChord, typing } from "../../../formats/computer-use/keyboard.ts";
import { jsonOf, readAs } from "../../../formats/computer-use/reply.ts";
import type { Convention } from "../chat-dialect.ts";

const FORMS = `{"type": "click", "x": X, "y": Y}, optionally with "button": "right" or "count": 2
{"type": "move", "x": X, "y": Y}
{"type": "drag", "x": X, "y": Y, "toX": X, "toY": Y}
{"type": "type", "text": TEXT}, into the field that has the focus
{"type": "key", "keys": KEYS}, such as "Enter" or "Control+a"
{"type": "scroll", "x": X, "y": Y, "dx": RIGHT, "dy": DOWN}
{"type": "navigate", "url": URL}
{"type": "wait"}
{"type": "done", "answer": TEXT}, when the task is finished; add "gaveUp": true if it cannot be`;

const integer = { type: "integer" };
const string = { type: "string" };
const form = (type: string, required: Record<string, typeof string>, optional = {}) => ({
  type: "object",
  properties: { type: { enum: [type] }, ...required, ...optional },
  required: ["type", ...Object.keys(required)],
  additionalProperties: false,
});
const point = { x: integer, y: integer };

/** Written out, with no references or tuples, because llama.cpp's grammar drops those silently. */
const SCHEMA = {
  type: "object",
  properties: {
    thought: string,
    action: {
      anyOf: [
        form("click", point, { button: { enum: ["left", "right", "middle"] }, count: integer }),
        form("move", point),
        form("drag", { ...point, toX: integer, toY: integer }),
        form("type", { text: string }),
        form("key", { keys: string }),
        form("scroll", { ...point, dx: integer, dy: integer }),
        form("navigate", { url: string }),
        form("wait", {}),
        form("done", {}, { answer: string, gaveUp: { type: "boolean" } }),
      ],
    },
  },
  required: ["thought", "action"],
  additionalProperties: false,
};

const Reply = z.object({
  action: Action.refine((action) => !("selector" in action), "give x and y, not a selector"),
});

/** Sluice's own actions, for any model that can write JSON and point. */
export const jsonConvention: Convention = {
  question: (situation, { width, height }) => ({
    system: `You operate a computer for a user, one action at a time, and see a screenshot before each.
Answer with one JSON object and nothing else: {"thought": WHAT YOU SEE AND MUST REMEMBER, "action": ACTION}.
ACTION is one of:
${FORMS}
X is a whole number from 0 (left edge) to ${width - 1} (right edge), and Y from 0 (top) to ${height - 1} (bottom).`,
    text: `${situation}\n\nWhat is the next action?`,
    maxTokens: 512,
    schema: SCHEMA,
  }),
  read(reply) {
    const { action } = readAs(Reply, jsonOf(reply), "The reply");
    if (action.type === "type") return typing(action.text);
    return [action.type === "key" ? joinedChord(action.keys) : action];
  },
};
