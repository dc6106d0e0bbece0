import type { ToolResultPart } from "ai";
import { z } from "zod";
import type { Translation } from "../../formats/computer-use/mouse.ts";
import type { Feedback } from "./dialect.ts";

/** The API's documentation prescribes this sentence for the calls after a failed one. */
const SKIPPED = "Not executed: an earlier computer action in this turn failed.";

export interface TranslatedCall extends Translation {
  toolCallId: string;
  toolName: string;
  input: unknown;
}

/** The calls that were carried out in full. */
export function completedCalls(calls: TranslatedCall[], { carriedOut }: Feedback): TranslatedCall[] {
  let needed = 0;
  return calls.filter(({ actions }) => {
    needed += actions.length;
    return needed <= carriedOut;
  });
}

const NamedAction = z.object({ action: z.string() });
const actionOf = ({ input }: TranslatedCall) => NamedAction.safeParse(input).data?.action;

function successOf(call: TranslatedCall, png: Buffer): ToolResultPart["output"] {
  const { at } = call.pointer;
  switch (actionOf(call)) {
    case "screenshot":
      return { type: "content", value: [{ type: "image-data", data: png.toString("base64"), mediaType: "image/png" }] };
    case "cursor_position":
      return { type: "text", value: at ? `X=${at.x}, Y=${at.y}` : "The cursor has not been placed yet." };
    default:
      return { type: "text", value: "OK" };
  }
}

/** A result for every call, as the API demands. A screenshot shows the screen after the whole batch. */
export function resultsFor(calls: TranslatedCall[], feedback: Feedback, png: Buffer): ToolResultPart[] {
  const completed = completedCalls(calls, feedback).length;
  return calls.map((call, index) => ({
    type: "tool-result",
    toolCallId: call.toolCallId,
    toolName: call.toolName,
    output:
      index < completed
        ? successOf(call, png)
        : { type: "error-text", value: (index === completed && feedback.problem) || SKIPPED },
  }));
}
