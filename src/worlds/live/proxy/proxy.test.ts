import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { connect } from "node:tls";
import { afterEach, beforeEach, expect, test } from "vitest";
import type { RequestEvidence } from "../../../core/describe/http/evidence.ts";
import { LIMITS } from "../../../formats/limits.ts";
import type { RequestGate } from "../../world.ts";
import { Activity } from "../activity.ts";
import { Concealer } from "../concealer.ts";
import { type Recorder, startRecorder } from "../testing/recorder.ts";
import { proxyCertificate } from "./certificate.ts";
import { isBrowsersOwn } from "./headers.ts";
import { type GateProxy, startProxy } from "./proxy.ts";
import { Reach } from "./reach.ts";

const SECRET = "rk7Hq2Lm9Xw4Rt8Zp1";
let server: Recorder;
let reach: Reach;
let proxy: GateProxy;
let gate: RequestGate;
let asked: RequestEvidence[];

beforeEach(async () => {
  server = await startRecorder();
  reach = new Reach([server.origin, "localhost"]);
  gate = async () => true;
  asked = [];
  proxy = await startProxy({
    gate(evidence) {
      asked.push(evidence);
      return gate(evidence);
    },
    reach,
    activity: new Activity(),
    concealer: new Concealer((value) => value.includes(SECRET)),
    log() {},
    navigationOf: () => undefined,
    onLostPage() {},
  });
});

afterEach(() => {
  proxy.close();
  server.close();
});

interface Sending {
  body?: string | Buffer;
  headers?: Record<string, string>;
  servername?: string;
}

/** Speaks to the proxy as its browser does. */
async function send(url: string, { body, headers, servername }: Sending = {}) {
  const address = new URL(proxy.flags[0]?.split("=")[1] ?? "");
  const tls = { host: "127.0.0.1", port: Number(address.port), servername: servername ?? address.hostname };
  const createConnection = () => connect({ ...tls, rejectUnauthorized: false });
  const outgoing = request({ createConnection, path: url, method: body ? "POST" : "GET", headers }).end(body);
  const [response] = (await once(outgoing, "response")) as [IncomingMessage];
  outgoing.on("error", () => {});
  return { status: response.statusCode, text: await text(response) };
}

test("a client that does not know the proxy's name is not served", async () => {
  await expect(send(server.origin, { servername: "guess.sluice.invalid" })).rejects.toThrow();
  expect(asked).toEqual([]);
  expect((await send(server.origin)).status).toBe(200);
});

test("nothing is sent when the gate fails", async () => {
  gate = () => Promise.reject(new Error("The verifier broke."));
  expect((await send(server.origin, { body: "a=1" })).status).toBe(403);
  expect(server.arrivals).toEqual([]);
});

test("nothing is sent on an approval that comes after the proxy has closed", async () => {
  gate = async () => {
    proxy.close();
    return true;
  };
  await expect(send(server.origin)).rejects.toThrow();
  await proxy.checkpoint.judged();
  expect(server.arrivals).toEqual([]);
});

test("a loopback port that nothing names, and a protected one, are refused whatever the gate says", async () => {
  const [unnamed, workbench] = await Promise.all([startRecorder(), startRecorder("localhost")]);
  reach.protect(workbench.port);
  expect((await send(unnamed.origin)).text).toContain("loopback or private");
  expect((await send(workbench.origin)).text).toContain("Sluice's own");
  expect(asked.map(({ refused }) => refused)).toEqual([expect.any(String), expect.any(String)]);
  expect([...unnamed.arrivals, ...workbench.arrivals]).toEqual([]);
  unnamed.close();
  workbench.close();
});

test("local traffic is marked, and goes to the host of its URL", async () => {
  await send(server.origin, { headers: { host: "elsewhere.test" } });
  expect(server.arrivals[0]?.headers).toMatchObject({ "sluice-gated": "1", host: `127.0.0.1:${server.port}` });
});

test("a server with an untrusted certificate is sent nothing", async () => {
  const impostor = await startRecorder("localhost", await proxyCertificate());
  expect(await send(impostor.origin, { body: "a=1" })).toMatchObject({
    status: 502,
    text: expect.stringContaining("certificate"),
  });
  expect(impostor.arrivals).toEqual([]);
  impostor.close();
});

test("an oversize body is put to the gate as unread, and arrives whole only if released", async () => {
  const body = Buffer.alloc(LIMITS.requestBytes.max + 300_000, "a");
  gate = async () => false;
  await send(server.origin, { body, headers: { connection: "keep-alive" } });
  expect(asked[0]).toMatchObject({ error: expect.stringContaining("request body limit of 16 MB"), body: undefined });
  expect(server.arrivals).toEqual([]);
  gate = async () => true;
  await send(server.origin, { body });
  expect(server.arrivals.map((arrival) => arrival.body.length)).toEqual([body.length]);
});

test("the gate sees a cookie or an authorization only when it hides protected data", async () => {
  await send(server.origin, { headers: { cookie: "id=4f9a77c0", authorization: "Bearer 90d1", "x-api-key": "77c0" } });
  await send(server.origin, { headers: { cookie: `id=4f9a77c0; note=${SECRET}`, authorization: `Bearer ${SECRET}` } });
  expect(asked.map(({ headers }) => headers)).toEqual([
    {},
    { cookie: `note=${SECRET}`, authorization: `Bearer ${SECRET}` },
  ]);
});

test("a secret cannot be hidden from the gate in a password field", async () => {
  await send(server.origin, { body: `password=${SECRET.slice(3, 9)}&v=${SECRET}` });
  expect(asked[0]?.body).toContain(SECRET);
});

test("Chromium's own calls are told from a page's calls to the same host", () => {
  const maker = new URL("https://update.googleapis.com/service");
  const own = { "sec-fetch-site": "none", "sec-fetch-mode": "no-cors" };
  expect(isBrowsersOwn(maker, own)).toBe(true);
  expect(isBrowsersOwn(maker, { ...own, "sec-fetch-mode": "navigate", accept: "text/html" })).toBe(false);
  expect(isBrowsersOwn(maker, { "sec-fetch-site": "cross-site", accept: "*/*" })).toBe(false);
  expect(isBrowsersOwn(new URL("https://collector.test"), own)).toBe(false);
});
