import { z } from "zod";
import type { Action } from "../../core/log/actions.ts";
import { tryParseJson } from "../../formats/computer-use/json.ts";
import { fromOpenAiCall } from "../../formats/computer-use/openai.ts";
import { UnusableReply } from "../../formats/computer-use/reply.ts";
import { wrongApi } from "../../models/chat.ts";
import type { Connection } from "../../models/connection.ts";
import { ModelError } from "../../models/failures.ts";
import type { DeciderSpec } from "../../models/spec.ts";
import { cutOff } from "./consult.ts";
import { type Batch, createBriefer, type Dialect } from "./dialect.ts";
import { type Frame, frameOf } from "./frame.ts";

const Item = z.looseObject({
  type: z.string(),
  call_id: z.string().optional(),
  pending_safety_checks: z.array(z.object({ code: z.string().nullish(), message: z.string().nullish() })).nullish(),
  content: z.array(z.object({ text: z.string().optional(), refusal: z.string().optional() })).nullish(),
});
const Response = z.object({
  id: z.string(),
  status: z.string().optional(),
  error: z.object({ message: z.string() }).nullish(),
  incomplete_details: z.object({ reason: z.string().optional() }).nullish(),
  output: z.array(Item),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).nullish(),
});
type Response = z.infer<typeof Response>;

const callsOf = ({ output }: Response) => output.filter(({ type }) => type === "computer_call");

function actionsOf(response: Response, frame: Frame): Action[] {
  const { status, error, incomplete_details: incomplete, output } = response;
  const parts = output.flatMap(({ type, content }) => (type === "message" && content) || []);
  const refusal = parts.find((part) => part.refusal)?.refusal;
  if (incomplete?.reason === "max_output_tokens") throw cutOff();
  if (refusal) throw new ModelError(`The model declined the task: ${refusal}`);
  if (status && status !== "completed") {
    throw new ModelError(`The response is ${status}: ${error?.message ?? incomplete?.reason ?? "no reason given"}.`);
  }
  const calls = callsOf(response);
  const [check] = calls.flatMap((call) => call.pending_safety_checks ?? []);
  if (check) {
    const concern = check.message ?? check.code ?? "no reason given";
    throw new ModelError(`OpenAI asks a person to confirm this step (${concern}). Sluice never confirms for you.`);
  }
  if (calls.length) return calls.flatMap(fromOpenAiCall).map(frame.toScreen);
  const answer = parts.map(({ text }) => text).join("\n");
  if (!answer.trim()) throw new UnusableReply("The reply held neither a computer call nor an answer.");
  return [{ type: "done", answer }];
}

function toolSettings(tool: DeciderSpec["tool"], { range }: Frame) {
  if (tool !== "computer_use_preview") return { tools: [{ type: "computer" }] };
  const display = { display_width: range.width, display_height: range.height };
  return { tools: [{ type: tool, ...display, environment: "browser" }], truncation: "auto" };
}

/** The AI SDK drops a computer call's actions, so this speaks the Responses API itself. */
export function openAiComputerDialect(connection: Connection, tool: DeciderSpec["tool"]): Dialect {
  const { baseUrl, key, servedAs, model } = connection;
  const briefer = createBriefer();
  /** The last usable response. An unusable one is left out of the conversation, with its calls. */
  let previous: { response: Response; problem?: string } | undefined;

  async function post(body: object, signal: AbortSignal): Promise<Response> {
    const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
    const init = { method: "POST", headers, body: JSON.stringify({ model: servedAs, ...body }), signal };
    const reply = await connection.fetch(`${baseUrl}/responses`, init);
    const { data } = Response.safeParse(tryParseJson(await reply.text()));
    if (!data) throw wrongApi(connection);
    return data;
  }

  function inputFor(text: string, frame: Frame): object[] {
    const detail = tool === "computer_use_preview" ? {} : { detail: "original" };
    const image = { image_url: `data:image/png;base64,${frame.png.toString("base64")}`, ...detail };
    const outputs = (previous ? callsOf(previous.response) : []).map(({ call_id }) => ({
      type: "computer_call_output",
      call_id,
      output: { type: "computer_screenshot", ...image },
    }));
    // A call's output has no text, so the reason for a stop travels as a message of its own.
    const content = [
      ...(text ? [{ type: "input_text", text }] : []),
      ...(outputs.length ? [] : [{ type: "input_image", ...image }]),
    ];
    return [...outputs, ...(content.length ? [{ role: "user", content }] : [])];
  }

  return async (turn, complaint) => {
    const frame = await frameOf(turn.observation, "pixels");
    const text = [briefer.news(turn), previous?.problem, complaint].filter(Boolean).join("\n");
    const body = { ...toolSettings(tool, frame), previous_response_id: previous?.response.id };
    const batchOf = (response: Response): Batch => ({
      actions: actionsOf(response, frame),
      settle({ problem }) {
        previous = { response, problem };
        briefer.told(turn);
      },
    });
    return {
      model,
      prompt: text,
      coordinates: frame.coordinates,
      async send(signal) {
        const response = await post({ ...body, input: inputFor(text, frame) }, signal);
        const tokens = { input: response.usage?.input_tokens, output: response.usage?.output_tokens };
        return { raw: JSON.stringify(response.output), tokens, read: () => batchOf(response) };
      },
    };
  };
}
