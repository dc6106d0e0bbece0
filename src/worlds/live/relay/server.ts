import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import { type WebSocket, WebSocketServer } from "ws";
import { z } from "zod";
import { messageOf } from "../../../core/errors.ts";
import { Channel } from "../browser/channel.ts";
import type { Connection, Message } from "../browser/connection.ts";
import { portOf } from "../proxy/listener.ts";
import { bytesOf } from "../proxy/websockets.ts";
import { describeBrowser } from "./discovery.ts";
import { refusalOf } from "./refusals.ts";

export interface Supervisor {
  /** Forwards or refuses a command that is no way round the gate. */
  command(command: Message, channel: Channel): Promise<void>;
  event(event: Message, channel: Channel): void;
}

export interface Relay {
  url: string;
  port: number;
  close(): void;
}

const Command = z.object({
  id: z.int(),
  method: z.string(),
  // Some clients write the browser's own session as an empty string or null.
  sessionId: z
    .string()
    .nullish()
    .transform((id) => id || undefined),
  params: z
    .record(z.string(), z.unknown())
    .nullish()
    .transform((params) => params ?? {}),
});

const INVALID_DATA = 1007;

/** Offers the browser to outside clients, on loopback, under a path that cannot be guessed. */
export async function startRelay(connection: Connection, supervisor: Supervisor): Promise<Relay> {
  const path = Buffer.from(`/devtools/browser/${randomBytes(24).toString("hex")}`);
  // A web page always sends an Origin, and no automation client needs to.
  const verifyClient = ({ req: { url = "", headers } }: { req: IncomingMessage }) =>
    headers.origin === undefined && Buffer.byteLength(url) === path.length && timingSafeEqual(Buffer.from(url), path);

  const server = createServer((request, response) => void describeBrowser(request, response, connection, url));
  const sockets = new WebSocketServer({ server, verifyClient });
  sockets.on("connection", (socket) => {
    socket.on("error", () => socket.terminate());
    serve(socket, connection, supervisor).catch(() => socket.terminate());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const port = portOf(server);
  const url = `ws://127.0.0.1:${port}${path}`;
  return {
    url,
    port,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}

async function serve(socket: WebSocket, connection: Connection, supervisor: Supervisor): Promise<void> {
  socket.pause();
  const channel = await Channel.open(connection);
  channel.onmessage = (message: Message) => {
    socket.send(JSON.stringify(message));
    if (message.method) supervisor.event(message, channel);
  };
  channel.onclose = () => socket.close();
  socket.on("close", () => channel.close());
  socket.on("message", (data) => {
    const command = parseCommand(bytesOf(data).toString());
    if (!command) return socket.close(INVALID_DATA, "Send DevTools Protocol commands, as JSON.");
    handle(command, channel, supervisor).catch((error) => channel.refuse(command, messageOf(error)));
  });
  socket.resume();
}

/** What is forwarded is this parsed copy, so Chromium cannot read the text differently. */
function parseCommand(text: string): Message | undefined {
  try {
    return Command.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

async function handle(command: Message, channel: Channel, supervisor: Supervisor): Promise<void> {
  const refusal = refusalOf(command, channel.targetOf(command.sessionId));
  if (refusal) channel.refuse(command, `Sluice refuses ${command.method}: ${refusal}.`);
  else await supervisor.command(command, channel);
}
