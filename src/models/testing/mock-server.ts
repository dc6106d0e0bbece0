import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
}

export type MockReply =
  { status?: number; headers?: Record<string, string>; body: unknown } | "drop the connection" | "never answer";

/** A model server on loopback that lasts for one test. A list of replies is given out in order, its last repeated. */
export async function mockServer(script: MockReply[] | ((request: Received) => MockReply | Promise<MockReply>)) {
  const requests: Received[] = [];
  const server = createServer(async (request, response) => {
    const received = { path: request.url ?? "", headers: request.headers, body: await text(request) };
    requests.push(received);
    const reply = Array.isArray(script) ? (script[requests.length - 1] ?? script.at(-1)) : await script(received);
    if (reply === "never answer") return;
    if (!reply || reply === "drop the connection") return void request.socket.destroy();
    response.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (!address || typeof address === "string") throw new Error("The mock server has no port.");
  const close = async () => {
    server.closeAllConnections();
    await new Promise((resolve) => server.close(resolve));
  };
  onTestFinished(close);
  const origin = `http://127.0.0.1:${address.port}`;
  return {
    origin,
    baseUrl: `${origin}/v1`,
    requests,
    close,
    sent: (index: number) => JSON.parse(requests[index]?.body ?? ""),
  };
}

export const chatReply = (content: string | object, finish_reason = "stop"): MockReply => ({
  body: {
    id: "chat",
    choices: [
      {
        index: 0,
        message: { role: "assistant", content: typeof content === "string" ? content : JSON.stringify(content) },
        finish_reason,
      },
    ],
    usage: { prompt_tokens: 100, completion_tokens: 7 },
  },
});

export const anthropicReply = (content: object[], stop_reason = "end_turn"): MockReply => ({
  body: { type: "message", id: "msg", content, stop_reason, usage: { input_tokens: 100, output_tokens: 7 } },
});

export const responsesReply = (id: string, output: object[], fields: object = {}): MockReply => ({
  body: { id, status: "completed", output, usage: { input_tokens: 100, output_tokens: 7 }, ...fields },
});
