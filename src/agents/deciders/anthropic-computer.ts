import { APICallError, generateText, InvalidResponseDataError, type ModelMessage, type ToolSet } from "ai";
import { fromAnthropicBlock } from "../../formats/computer-use/anthropic.ts";
import { middleOf } from "../../formats/computer-use/coordinates.ts";
import type { Pointer } from "../../formats/computer-use/mouse.ts";
import { UnusableReply } from "../../formats/computer-use/reply.ts";
import { anthropicOf, tokensOf, withoutWarnings, wrongApi } from "../../models/chat.ts";
import type { Connection } from "../../models/connection.ts";
import { ModelError } from "../../models/failures.ts";
import type { DeciderSpec } from "../../models/spec.ts";
import { isTooLong, withCacheMark } from "./anthropic-history.ts";
import { completedCalls, resultsFor, type TranslatedCall } from "./anthropic-results.ts";
import { cutOff } from "./consult.ts";
import { type Batch, briefing, createBriefer, type Dialect, type Feedback } from "./dialect.ts";
import { type Frame, frameOf } from "./frame.ts";

const MAX_TOKENS = 4096;

type Result = Awaited<ReturnType<typeof generateText>>;

function toolsFor(connection: Connection, tool: DeciderSpec["tool"], { range }: Frame): ToolSet {
  const { tools } = anthropicOf(connection);
  const display = { displayWidthPx: range.width, displayHeightPx: range.height };
  if (tool === "computer_20251124" || tool === "computer_20250124") return { computer: tools[tool](display) };
  const off = { enabled: false };
  return { computer: tools.computerToolset_20260801({ configs: { zoom: off, hold_key: off } }) };
}

/** The SDK hands over both shapes as the older one: a tool named `computer`, with `input.action`. */
function translate({ toolCalls }: Result, start: Pointer, frame: Frame): TranslatedCall[] {
  let pointer = start;
  return toolCalls.map(({ toolCallId, toolName, input }) => {
    const translation = fromAnthropicBlock({ name: toolName, input }, pointer, middleOf(frame.range));
    pointer = translation.pointer;
    return { toolCallId, toolName, input, ...translation };
  });
}

function checkFinish({ finishReason, toolCalls, text }: Result): void {
  if (finishReason === "length") throw cutOff();
  if (finishReason === "content-filter") throw new ModelError("The model declined the task.");
  if (toolCalls.length === 0 && !text.trim()) throw new UnusableReply("The reply held neither a call nor an answer.");
}

/**
 * Earlier turns are sent back unchanged, since editing them would invalidate the cache and Claude's thinking. Once
 * their screenshots are too many, a new conversation starts from the steps so far, as text.
 */
export function anthropicComputerDialect(connection: Connection, tool: DeciderSpec["tool"]): Dialect {
  const briefer = createBriefer();
  let conversation: ModelMessage[] = [];
  const steps: string[] = [];
  let pointer: Pointer = {};
  let last: { calls: TranslatedCall[]; feedback: Feedback } = { calls: [], feedback: { carriedOut: 0 } };

  function nextMessages(text: string, { png }: Frame): ModelMessage[] {
    const results = resultsFor(last.calls, last.feedback, png);
    const isShown = results.some(({ output }) => output.type === "content");
    const content = [
      ...(text ? [{ type: "text", text } as const] : []),
      ...(isShown ? [] : [{ type: "image", image: png } as const]),
    ];
    return [
      ...(results.length ? [{ role: "tool", content: results } as const] : []),
      ...(content.length ? [{ role: "user", content } as const] : []),
    ];
  }

  async function generate(messages: ModelMessage[], frame: Frame, maxOutputTokens: number, abortSignal: AbortSignal) {
    const model = withoutWarnings(anthropicOf(connection)(connection.servedAs));
    const tools = toolsFor(connection, tool, frame);
    try {
      return await generateText({
        model,
        tools,
        messages: withCacheMark(messages),
        maxOutputTokens,
        maxRetries: 0,
        abortSignal,
      });
    } catch (error) {
      if (InvalidResponseDataError.isInstance(error)) throw new UnusableReply(error.message);
      throw APICallError.isInstance(error) ? wrongApi(connection) : error;
    }
  }

  return async (turn, complaint) => {
    const frame = await frameOf(turn.observation, "pixels");
    const news = [briefer.news(turn), last.feedback.problem, complaint].filter(Boolean).join("\n");
    const continued = [...conversation, ...nextMessages(news, frame)];
    const startsAfresh = isTooLong(continued);
    const text = startsAfresh
      ? [briefing(turn), "Your steps so far:", ...steps, complaint].filter(Boolean).join("\n")
      : news;
    const messages: ModelMessage[] = startsAfresh
      ? [
          {
            role: "user",
            content: [
              { type: "text", text },
              { type: "image", image: frame.png },
            ],
          },
        ]
      : continued;

    function batchOf(result: Result): Batch {
      checkFinish(result);
      const calls = translate(result, pointer, frame);
      const actions = calls.flatMap((call) => call.actions).map(frame.toScreen);
      return {
        actions: calls.length ? actions : [{ type: "done", answer: result.text }],
        settle(feedback) {
          conversation = [...messages, ...result.response.messages.filter(({ role }) => role === "assistant")];
          const reached = completedCalls(calls, feedback).at(-1)?.pointer ?? pointer;
          pointer = feedback.problem ? { at: reached.at } : reached;
          last = { calls, feedback };
          const done = completedCalls(calls, feedback).map(({ input }) => JSON.stringify(input));
          steps.push([`${steps.length + 1}.`, result.text, ...done, feedback.problem].filter(Boolean).join(" "));
          briefer.told(turn);
        },
      };
    }

    return {
      model: connection.model,
      prompt: text,
      coordinates: frame.coordinates,
      async send(signal) {
        const result = await generate(messages, frame, complaint ? 2 * MAX_TOKENS : MAX_TOKENS, signal);
        return {
          raw: JSON.stringify(result.response.body),
          tokens: tokensOf(result.usage),
          read: () => batchOf(result),
        };
      },
    };
  };
}
