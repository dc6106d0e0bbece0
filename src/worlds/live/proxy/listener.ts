import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Server, Socket } from "node:net";
import type { Duplex } from "node:stream";
import { createSecureContext, createServer as createTlsServer, TLSSocket } from "node:tls";
import { proxyCertificate } from "./certificate.ts";

export interface Handlers {
  request(url: URL, request: IncomingMessage, response: ServerResponse): void;
  upgrade(url: URL, request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export interface Listener {
  port: number;
  /** The flags that send all of a Chromium's traffic here, and leave it no other way out. */
  flags: string[];
  close(): void;
}

const DOMAIN = "sluice.invalid";
const TLS_HANDSHAKE = 0x16;
/** Chromium's longest URL, and room for cookies. */
const MAX_HEADER_BYTES = 3 * 1024 * 1024;

export function portOf(server: Server): number {
  const address = server.address();
  if (!address || typeof address === "string") throw new Error("The server is not listening on a port.");
  return address.port;
}

/**
 * The browser's side of the proxy: it ends TLS, and hands over each request with its real URL.
 *
 * The browser reaches it over TLS under a random host name, and proves itself by asking for that name. Unlike a
 * proxy password, that holds for every context and worker, with no request interception.
 */
export async function listen(handlers: Handlers): Promise<Listener> {
  const { key, cert, fingerprint } = await proxyCertificate();
  const secureContext = createSecureContext({ key, cert });
  const name = `${randomBytes(16).toString("hex")}.${DOMAIN}`;
  const tunnels = new WeakMap<Duplex, string>();
  const sockets = new Set<Socket>();

  const urlOf = ({ socket, url = "" }: IncomingMessage): URL | undefined => {
    const origin = tunnels.get(socket);
    const address = origin && url.startsWith("/") ? origin + url : url;
    return /^https?:\/\//.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  };

  // A request may wait for a person, so nothing here times out.
  const http = createHttpServer({ maxHeaderSize: MAX_HEADER_BYTES, requestTimeout: 0, keepAliveTimeout: 0 });
  http.on("request", (request, response) => {
    const url = urlOf(request);
    if (url) handlers.request(url, request, response);
    else response.writeHead(400).end();
  });
  http.on("upgrade", (request, socket, head) => {
    const url = urlOf(request);
    socket.on("error", () => socket.destroy());
    if (url) handlers.upgrade(url, request, socket, head);
    else socket.destroy();
  });
  // Nothing is looked up or dialled for a tunnel: a host name can itself carry a secret.
  http.on("connect", (request, socket) => {
    socket.on("error", () => socket.destroy());
    socket.write("HTTP/1.1 200 Connection established\r\n\r\n");
    socket.once("data", (first: Buffer) => {
      socket.pause().unshift(first);
      const secure = first[0] === TLS_HANDSHAKE;
      const inner = secure ? new TLSSocket(socket, { isServer: true, secureContext }) : socket;
      tunnels.set(inner, `${secure ? "https" : "http"}://${request.url}`);
      http.emit("connection", inner);
      if (!secure) socket.resume();
    });
  });

  const server = createTlsServer({ key, cert, noDelay: true }, (socket) => {
    if (socket.servername === name) http.emit("connection", socket);
    else socket.destroy();
  });
  server.on("connection", (socket: Socket) => {
    sockets.add(socket);
    socket.on("close", () => sockets.delete(socket));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const port = portOf(server);

  return {
    port,
    flags: [
      `--proxy-server=https://${name}:${port}`,
      "--proxy-bypass-list=<-loopback>",
      `--host-resolver-rules=MAP *.${DOMAIN} 127.0.0.1, MAP * ~NOTFOUND`,
      `--ignore-certificate-errors-spki-list=${fingerprint}`,
      "--webrtc-ip-handling-policy=disable_non_proxied_udp",
      "--disable-quic",
    ],
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
