import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { connect, createServer } from "node:net";
import { chromium as playwright } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { WebSocketServer } from "ws";
import { Channel } from "../browser/channel.ts";
import { launchChromium } from "../browser/launch.ts";
import { startGatedChromium } from "../gated-chromium.ts";
import { startRecorder } from "../testing/recorder.ts";
import { proxyCertificate } from "./certificate.ts";
import { portOf } from "./listener.ts";

// The made-up hosts below exist only for the upstream proxy, and no name server is asked about them.
vi.mock("node:dns/promises", () => ({ lookup: () => Promise.reject(new Error("No such host.")) }));

const OK = "HTTP/1.1 200 OK\r\n";
const HELLO = "Content-Length: 5\r\n\r\nhello";
const ANSWERS = {
  "a 100 kB header": `${OK}X-Big: ${"a".repeat(100_000)}\r\n${HELLO}`,
  "a repeated length": `${OK}Content-Length: 5\r\n${HELLO}`,
  "a length as a list": `${OK}Content-Length: 5, 5\r\n\r\nhello`,
  "a length that is no number": `${OK}Content-Length: many\r\n\r\nhello`,
  "a length beside chunks": `${OK}Content-Length: 99\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n0\r\n\r\n`,
  "lines that end in LF": "HTTP/1.1 200 OK\nX-Note: a\nContent-Length: 5\n\nhello",
  "chunks that end in LF": "HTTP/1.1 200 OK\nTransfer-Encoding: chunked\n\n5\nhello\n0\n\n",
  "a folded header": `${OK}X-Note: one\r\n  two\r\n${HELLO}`,
  "lines that are no headers": `${OK}Bad Name: 1\r\nno colon\r\nX-Note : a\r\n${HELLO}`,
  "no reason, in lower case": `http/1.1 201\r\n${HELLO}`,
  "an interim answer": `HTTP/1.1 103 Early Hints\nLink: </a>\n\n${OK}Content-Length: 5\r\n${HELLO}`,
  "a Chinese download name": `${OK}Content-Length: 5\r\nContent-Disposition: attachment; filename="报告.txt"\r\n\r\nhello`,
  "a UTF-8 cookie": `${OK}Set-Cookie: city=Zürich\r\n${HELLO}`,
  "a UTF-8 redirect": "HTTP/1.1 302 Found\r\nLocation: /echo/报告\r\nContent-Length: 0\r\n\r\n",
};

/** Writes the answer that the path numbers, byte for byte. `/echo` tells the request's path and cookies. */
const raw = createServer((socket) => {
  socket.on("error", () => {});
  socket.once("data", (head) => {
    const path = String(head).split(" ")[1] ?? "";
    const echo = `${OK}Content-Type: text/plain; charset=utf-8\r\nConnection: close\r\n\r\n${path} ${/^cookie: (.*)/im.exec(String(head))?.[1]}`;
    socket.end(Object.values(ANSWERS)[Number(path.slice(1))]?.replace("\n", "\nConnection: close\n") ?? echo);
  });
});

const open = async (chromium) => {
  const browser = await playwright.connectOverCDP(await Channel.open(chromium.connection));
  return { chromium, page: await browser.newPage() };
};
let plain: Awaited<ReturnType<typeof open>>;
let gated: typeof plain;

beforeAll(async () => {
  await once(raw.listen(0, "127.0.0.1"), "listening");
  const flags = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"];
  plain = await open(await launchChromium({ flags, log() {} }));
  gated = await open(await startGatedChromium({ policy: { scope: ["127.0.0.1"] }, gate: async () => true }));
  for (const { page } of [plain, gated]) await page.goto(`http://127.0.0.1:${portOf(raw)}/echo`);
});

afterAll(async () => {
  await Promise.all([plain.chromium.close(), gated.chromium.close()]);
  raw.close();
});

test.each(Object.keys(ANSWERS).map((name, index) => [name, index]))(
  "a page gets %s as plain Chromium does",
  async (_name, index) => {
    const read = async (path) => {
      const response = await fetch(path);
      const headers = ["x-big", "x-note", "content-disposition"].map((name) => response.headers.get(name));
      const { ok, status, url } = response;
      return { ok, status, url, headers, text: await response.text(), next: await (await fetch("/echo")).text() };
    };
    const expected = await plain.page.evaluate(read, `/${index}`);
    expect(expected.ok).toBe(true);
    expect(await gated.page.evaluate(read, `/${index}`)).toEqual(expected);
  },
);

test("a long answer in chunks arrives whole, twice over one connection", async () => {
  const server = await site();
  const lines = Array.from({ length: 20_000 }, (_, at) => `${at.toString(16)}\r\n\n${"é".repeat(at % 40)}`);
  server.routes.set("/long", (response) => {
    for (const line of lines) response.write(line);
    response.end();
  });
  await gated.page.goto(server.origin);
  const read = () => gated.page.evaluate(async () => (await fetch("/long")).text());
  expect([await read(), await read()].map((text) => text === lines.join(""))).toEqual([true, true]);
});

async function site() {
  const recorder = await startRecorder();
  onTestFinished(() => recorder.close());
  return recorder;
}

const talk = (address) =>
  new Promise((resolve) => {
    const socket = new WebSocket(address);
    socket.onopen = () => socket.send("hi");
    socket.onmessage = ({ data }) => resolve(data);
    socket.onerror = () => resolve("failed");
  });

test("a cookie that a WebSocket's handshake sets is kept", async () => {
  const sockets = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  onTestFinished(() => sockets.close());
  sockets.on("headers", (lines) => lines.push("Set-Cookie: room=Küche"));
  sockets.on("connection", (socket) => socket.send("welcome"));
  await once(sockets, "listening");
  await gated.page.evaluate(talk, `ws://127.0.0.1:${portOf(sockets as never)}/`);
  expect(await gated.page.evaluate(() => document.cookie)).toContain("room=Küche");
});

test("a request that the page aborts is closed at the server", async () => {
  const server = await site();
  let isClosed = false;
  server.routes.set("/poll", (response) => response.on("close", () => (isClosed = true)));
  await gated.page.goto(server.origin);
  const controller = await gated.page.evaluateHandle(() => new AbortController());
  await controller.evaluate(({ signal }) => void fetch("/poll", { signal }).catch(() => {}));
  await vi.waitUntil(() => server.holding("/poll").length, 30_000);
  await controller.evaluate((own) => own.abort());
  await expect.poll(() => isClosed, { timeout: 30_000 }).toBe(true);
});

test("a server without TLS is named as such", async () => {
  const response = await gated.page.goto((await site()).origin.replace("http", "https"));
  expect(await response?.text()).toMatch(/does not speak HTTPS.*http:\/\/\.$/);
});

describe("with an upstream proxy", () => {
  afterEach(() => vi.unstubAllEnvs());

  /** A proxy that wants a login, and takes every tunnel to one port of this machine. */
  async function startOuter(port: number, login = "ann:pw@") {
    const asked: string[] = [];
    const isKnown = ({ method, url, headers }) =>
      asked.push(`${method} ${url}`) && headers["proxy-authorization"] === `Basic ${btoa("ann:pw")}`;
    const proxy = createHttpServer((request, response) =>
      response.writeHead(isKnown(request) ? 200 : 407, { "content-type": "text/plain" }).end("by proxy"),
    );
    proxy.on("connect", (request, socket) => {
      socket.on("error", () => {});
      if (!isKnown(request)) return void socket.end("HTTP/1.1 407 Login\r\n\r\n");
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      socket.pipe(connect(port, "127.0.0.1").on("error", () => {})).pipe(socket);
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close().closeAllConnections());
    for (const name of ["http_proxy", "https_proxy"]) vi.stubEnv(name, `http://${login}127.0.0.1:${portOf(proxy)}`);
    return asked;
  }
  const textAt = async (address: string) => (await gated.page.goto(address))?.text();

  test("pages and sockets go through it, but not those on loopback", async () => {
    const server = await site();
    const asked = await startOuter(server.port);
    expect(await textAt("http://wiki.outer.test/a")).toBe("by proxy");
    await gated.page.goto(server.origin);
    expect(await gated.page.evaluate(talk, "ws://chat.outer.test/")).toBe("echo hi");
    expect(asked.filter((line) => !line.includes("favicon"))).toEqual([
      "GET http://wiki.outer.test/a",
      "CONNECT chat.outer.test:80",
    ]);
  });

  test("a certificate is still checked inside its tunnel", async () => {
    const impostor = await startRecorder("localhost", await proxyCertificate());
    onTestFinished(() => impostor.close());
    const asked = await startOuter(impostor.port);
    expect(await textAt("https://wiki.outer.test/")).toContain("certificate");
    expect(asked).toContain("CONNECT wiki.outer.test:443");
    expect(impostor.arrivals).toEqual([]);
  });

  test.each(["http", "https"])("its demand for a login is explained, over %s", async (scheme) => {
    await startOuter((await site()).port, "");
    expect(await textAt(`${scheme}://wiki.outer.test/`)).toMatch(/upstream proxy answered 407.*password/);
  });
});
