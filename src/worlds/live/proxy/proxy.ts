import type { IncomingMessage, ServerResponse } from "node:http";
import { pipeline } from "node:stream/promises";
import type { Navigation } from "../../../core/describe/http/evidence.ts";
import type { Provenance } from "../browser/initiators.ts";
import { readBody, receiveBody } from "./body.ts";
import { Checkpoint, type CheckpointParts, type Passage } from "./checkpoint.ts";
import { endToEnd, isBrowsersOwn, writableHeaders } from "./headers.ts";
import { listen } from "./listener.ts";
import { type Answer, type Sites, Upstream } from "./upstream.ts";
import { relayWebSocket } from "./websockets.ts";

export type Unsent = Exclude<Passage<unknown>, { outcome: "sent" }>;

export interface ProxyOptions extends CheckpointParts {
  sites?: Sites;
  navigationOf(url: string): Navigation | undefined;
  provenanceOf?(method: string, url: string): Promise<Provenance>;
  /** A tab's navigation was stopped, or its server could not be reached. */
  onLostPage(url: string, passage: Unsent): void;
}

export interface GateProxy {
  flags: string[];
  checkpoint: Checkpoint;
  close(): void;
}

/** Starts the proxy through which all of one browser's traffic leaves. */
export async function startProxy(options: ProxyOptions): Promise<GateProxy> {
  const checkpoint = new Checkpoint(options);
  const upstream = new Upstream(options.reach, options.sites);

  async function relay(url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = "GET", headers } = request;
    if (isBrowsersOwn(url, headers)) return decline(response, 403, "");
    // A service worker passes a navigation on as a request of its own, which only this header gives away.
    const navigation =
      options.navigationOf(url.href) ?? (headers["sec-fetch-dest"] === "document" ? "page" : undefined);
    const body = receiveBody(request);
    const abandoned = new Promise<void>((resolve) =>
      response.on("close", () => response.writableFinished || resolve()),
    );
    const passage = await checkpoint.pass({
      head: { method, url: url.href, headers: writableHeaders(headers), navigation },
      read: async () => ({
        ...options.activity.files.declare(await readBody(await body, headers), (await body).bytes),
        ...(await options.provenanceOf?.(method, url.href)),
      }),
      send: async () => upstream.send({ url, method, headers: endToEnd(headers), body: await body, abandoned }),
    });
    if (passage.outcome === "sent") return answer(passage.result, response);

    request.resume();
    if (navigation === "page") options.onLostPage(url.href, passage);
    if (passage.outcome === "failed") decline(response, 502, `${url.host} could not be reached: ${passage.reason}`);
    // On 204 the page and its draft stay. On a closed socket Chromium would send the request again.
    else decline(response, navigation ? 204 : 403, passage.reason);
  }

  function answer({ status, statusMessage, headers, body }: Answer, response: ServerResponse): Promise<void> {
    options.concealer.addSetCookie(headers["set-cookie"]);
    // Header text holds one character for each byte. Node garbles it in a download's name that follows the length,
    // and in a head that is flushed on its own.
    const { "content-length": length, ...others } = headers;
    response.writeHead(status, statusMessage, length ? { ...others, "content-length": length } : others);
    response.write(Buffer.alloc(0));
    return pipeline(body, response);
  }

  const listener = await listen({
    request(url, request, response) {
      relay(url, request, response).catch(() => {
        if (response.headersSent) response.destroy();
        else decline(response, 502, "Sluice's proxy could not pass this request on.");
      });
    },
    upgrade(url, request, socket, head) {
      relayWebSocket({ url, request, socket, head }, { ...options, checkpoint, upstream }).catch(() =>
        socket.destroy(),
      );
    },
  });
  options.reach.protect(listener.port);

  return {
    flags: listener.flags,
    checkpoint,
    close() {
      checkpoint.close();
      listener.close();
      upstream.close();
    },
  };
}

function decline(response: ServerResponse, status: number, reason: string): void {
  response.writeHead(status, { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store" }).end(reason);
}
