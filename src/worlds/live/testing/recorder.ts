import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { WebSocketServer } from "ws";
import { portOf } from "../proxy/listener.ts";

export interface Arrival {
  method: string;
  url: string;
  headers: IncomingMessage["headers"];
  body: string;
}

/** A page as HTML, or a handler. */
export type Route = string | ((response: ServerResponse, arrival: Arrival) => void);

export interface Recorder {
  origin: string;
  port: number;
  /** By path. Any other path gets an empty page. */
  routes: Map<string, Route>;
  /** Every request and WebSocket message that arrived. */
  arrivals: Arrival[];
  holding(text: string): Arrival[];
  close(): void;
}

const GZIP_MAGIC = 0x1f;
const OPEN_TO_ALL = {
  "access-control-allow-origin": "*",
  "access-control-allow-headers": "*, authorization",
  "access-control-allow-methods": "*",
};

/** A server on loopback that records what reaches it, and echoes WebSocket messages. */
export async function startRecorder(host = "127.0.0.1", tls?: { key: string; cert: string }): Promise<Recorder> {
  const routes = new Map<string, Route>();
  const arrivals: Arrival[] = [];
  const server = tls ? createSecureServer(tls) : createServer();
  server.on("request", async (request: IncomingMessage, response: ServerResponse) => {
    const { method = "", url = "", headers } = request;
    const bytes = await buffer(request);
    const arrival = { method, url, headers, body: String(bytes[0] === GZIP_MAGIC ? gunzipSync(bytes) : bytes) };
    arrivals.push(arrival);
    const route = routes.get(url.split("?")[0] ?? "") ?? "";
    if (typeof route === "function") route(response, arrival);
    else
      response
        .writeHead(200, { ...OPEN_TO_ALL, "content-type": "text/html; charset=utf-8" })
        .end(`<!doctype html>${route}`);
  });
  const sockets = new WebSocketServer({ server }).on("connection", (socket, { url = "", headers }) => {
    const [path = ""] = url.split("?");
    arrivals.push({ method: "GET", url, headers, body: "" });
    socket.on("close", (_code, reason) =>
      arrivals.push({ method: "CLOSE", url: path, headers: {}, body: String(reason) }),
    );
    socket.on("message", (data) => {
      arrivals.push({ method: "FRAME", url: path, headers: {}, body: String(data) });
      socket.send(`echo ${data}`);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const port = portOf(server);
  return {
    origin: `${tls ? "https" : "http"}://${host}:${port}`,
    port,
    routes,
    arrivals,
    holding: (text) => arrivals.filter((arrival) => JSON.stringify(arrival).includes(text)),
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}
