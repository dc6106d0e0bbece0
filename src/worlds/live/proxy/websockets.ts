import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type RawData, WebSocket, WebSocketServer } from "ws";
import { LIMITS } from "../../../formats/limits.ts";
import type { Concealer } from "../concealer.ts";
import { readBody } from "./body.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { endToEnd, writableHeaders } from "./headers.ts";
import { mendResponse } from "./lenient-response.ts";
import { failOnRefusal } from "./outer-proxy.ts";
import type { Upstream } from "./upstream.ts";

export interface Upgrade {
  url: URL;
  request: IncomingMessage;
  socket: Duplex;
  head: Buffer;
}

interface Parts {
  checkpoint: Checkpoint;
  upstream: Upstream;
  concealer: Concealer;
}

interface Opened {
  server: WebSocket;
  /** What the server's handshake sets. */
  cookies: string[];
}

/** Codes that report how a socket ended, and may not be sent. */
const UNSENDABLE_CODES = [1005, 1006, 1015];

export const bytesOf = (data: RawData): Buffer =>
  Array.isArray(data) ? Buffer.concat(data) : Buffer.isBuffer(data) ? data : Buffer.from(data);

/** Judges a WebSocket's handshake, and then each message that the page sends on it. */
export async function relayWebSocket(upgrade: Upgrade, { checkpoint, upstream, concealer }: Parts): Promise<void> {
  const { request, socket, head } = upgrade;
  const url = new URL(upgrade.url.href.replace(/^http/, "ws"));
  const passage = await checkpoint.pass({
    head: { method: "GET", url: url.href, headers: writableHeaders(request.headers) },
    read: async () => ({}),
    send: () => connect(url, request, upstream),
  });
  if (passage.outcome !== "sent") {
    socket.end("HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n");
    return;
  }

  const { server, cookies } = passage.result;
  concealer.addSetCookie(cookies);
  let isBridged = false;
  const abandon = () => isBridged || server.terminate();
  if (socket.destroyed) abandon();
  socket.on("close", abandon);
  // A message over the limit closes the socket, and so is never passed unread.
  const options = { maxPayload: LIMITS.requestBytes.max, handleProtocols: () => server.protocol || false };
  const acceptor = new WebSocketServer({ noServer: true, ...options });
  // These lines are written as UTF-8, and were read a byte at a time.
  acceptor.on("headers", (lines) => lines.push(...cookies.map((text) => `Set-Cookie: ${Buffer.from(text, "latin1")}`)));
  acceptor.handleUpgrade(request, socket, head, (page) => {
    isBridged = true;
    bridge(page, server, url, checkpoint);
  });
}

async function connect(url: URL, request: IncomingMessage, upstream: Upstream): Promise<Opened> {
  const headers = Object.entries(endToEnd(request.headers)).filter(([name]) => !name.startsWith("sec-websocket-"));
  const protocols = request.headers["sec-websocket-protocol"]?.split(/,\s*/);
  const route = await upstream.route(url, Object.fromEntries(headers));
  return new Promise((resolve, reject) => {
    let cookies: string[] = [];
    const server = new WebSocket(url, protocols, {
      ...route,
      rejectUnauthorized: true,
      finishRequest(handshake) {
        mendResponse(handshake);
        failOnRefusal(handshake, reject);
        handshake.end();
      },
    });
    server.on("upgrade", ({ headers }) => {
      cookies = headers["set-cookie"] ?? [];
    });
    server.on("error", reject).on("error", () => server.terminate());
    server.on("open", () => {
      // The server may speak first, before the page's side is ready.
      server.pause();
      resolve({ server, cookies });
    });
  });
}

function bridge(page: WebSocket, server: WebSocket, url: URL, checkpoint: Checkpoint): void {
  let turn: Promise<unknown> = Promise.resolve();
  const inOrder = (bytes: Buffer, send: () => void) => {
    const frame = { method: "FRAME", url: url.href };
    turn = turn.then(() =>
      checkpoint.pass({ head: frame, read: () => readBody({ bytes }, {}), send: async () => send() }),
    );
  };
  const close = (side: WebSocket, code: number, reason: Buffer) =>
    UNSENDABLE_CODES.includes(code) ? side.close() : side.close(code, reason);

  page.on("error", () => page.terminate());
  page.on("message", (data, binary) => inOrder(bytesOf(data), () => server.send(data, { binary })));
  page.on("close", (code, reason) => {
    // The reason for closing is text of the page's choosing, like any message.
    inOrder(reason, () => close(server, code, reason));
    void turn.then(() => server.close());
  });
  server.on("message", (data, binary) => page.send(data, { binary }));
  server.on("close", (code, reason) => close(page, code, reason));
  server.resume();
}
