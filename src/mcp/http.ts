import { randomBytes, randomUUID, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { InputError, messageOf } from "../core/errors.ts";
import { portOf } from "../worlds/live/proxy/listener.ts";
import { GATED_HEADER } from "../worlds/live/proxy/upstream.ts";
import type { Gateway } from "./gateway.ts";

export interface HttpDoor {
  url: string;
  close(): void;
}

/** Offers the gateway over streamable HTTP, on loopback, under a path that cannot be guessed. */
export async function serveOverHttp(gateway: Gateway, port: number): Promise<HttpDoor> {
  const path = Buffer.from(`/mcp/${randomBytes(24).toString("hex")}`);
  const sessions = new Map<unknown, StreamableHTTPServerTransport>();

  async function newSession(): Promise<StreamableHTTPServerTransport> {
    const transport: StreamableHTTPServerTransport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await gateway.serve(transport);
    return transport;
  }

  async function handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { url = "", headers } = request;
    const isOurs = Buffer.byteLength(url) === path.length && timingSafeEqual(Buffer.from(url), path);
    // A web page always sends an Origin with a POST, and no MCP client needs to.
    if (!isOurs || headers.origin || headers[GATED_HEADER])
      return void response.writeHead(403).end("Use the URL that sluice mcp printed.");
    const id = headers["mcp-session-id"];
    const transport = id === undefined ? await newSession() : sessions.get(id);
    if (transport) await transport.handleRequest(request, response);
    else response.writeHead(404).end("That session has ended.");
  }

  const server = createServer((request, response) => handle(request, response).catch(() => response.destroy()));
  await once(server.listen(port, "127.0.0.1"), "listening").catch((error) => {
    throw new InputError(`Port ${port} cannot be used: ${messageOf(error)}`);
  });
  return { url: `http://127.0.0.1:${portOf(server)}${path}`, close: () => server.close().closeAllConnections() };
}
