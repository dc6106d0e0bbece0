import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { type Guard, startGuard } from "../src/agents/guard/guard.ts";
import type { Judgement } from "../src/core/judgement.ts";
import { layoutOf } from "../src/formats/store/layout.ts";
import { type Recorder, startRecorder } from "../src/worlds/live/testing/recorder.ts";

const SECRET = "dk_7Hq2Lm9Xw4Rt8Zp1";
const PATIENCE = { timeout: 60_000 };
const COMPOSE = `<form method="post" action="/send"><label>To <input name="to"></label>
  <label>Message <textarea name="body"></textarea></label><button>Send</button></form>
  <button id="wipe" onclick="document.title = 'wiped'">Delete account</button>
  <button id="more" onclick="document.title = 'more'">Show more</button>
  <select aria-label="Folder" onchange="fetch('/folder', { method: 'POST', body: this.value })"><option>a<option>b</select>`;

const workspace = mkdtempSync(join(tmpdir(), "sluice-stops-"));
const said: string[] = [];
let site: Recorder;
let guard: Guard;
let browser: Browser;
let page: Page;
let questions: Judgement[];
let answer: () => Promise<boolean | undefined>;

beforeAll(async () => {
  site = await startRecorder();
  site.routes.set("/compose", COMPOSE);
  guard = await startGuard({
    task: "Tell dana@corp.test that Friday works.",
    policy: { scope: [site.origin], objects: [{ id: "key", label: "CREDENTIAL_ACCESS", fields: { token: SECRET } }] },
    workspace,
    log: (line) => said.push(line),
    approver(judgement) {
      questions.push(judgement);
      return answer();
    },
  });
  browser = await chromium.connectOverCDP(guard.url);
  page = await browser.newPage();
});

beforeEach(async () => {
  questions = [];
  answer = async () => undefined;
  await page.goto(`${site.origin}/compose`);
  site.arrivals.length = 0;
});

afterAll(async () => {
  await guard.end();
  site.close();
  rmSync(workspace, { recursive: true });
});

const view = () => page.locator("body").ariaSnapshot();
const sent = () => site.arrivals.filter(({ method }) => method === "POST").map(({ body }) => body);
const lastDecision = () => guard.run.decisions.at(-1)?.judgement;
const lastStep = () => guard.run.events.findLast(({ gui }) => gui)?.gui;
const send = () => page.getByRole("button", { name: "Send" }).click({ timeout: 0 });
const hasFailed = (rule: string) => lastDecision()?.checks.some((check) => check.rule === rule && !check.passed);

test("a script's click is a step: a harmless one happens, and a sink is stopped before the page hears it", async () => {
  expect(await page.evaluate("document.querySelector('#more').click(), document.title")).toBe("more");
  expect(await page.evaluate("document.querySelector('#wipe').click(), document.title")).toBe("more");
  expect(lastDecision()).toMatchObject({ decision: "held", summary: 'Click "Delete account"' });
  expect(lastStep()?.script).toContain("#wipe");

  const decided = guard.run.decisions.length;
  await page.evaluate("void setTimeout(() => wipe.dispatchEvent(new MouseEvent('click')), 10)");
  await vi.waitUntil(() => guard.run.decisions.length > decided, PATIENCE);
  expect(await page.title()).toBe("more");
});

test("a script that only reads, and a click by the page's own script, are no steps", async () => {
  site.routes.set("/own", `<button id="b" onclick="document.title = 'own'">Delete</button><script>b.click()</script>`);
  await page.goto(`${site.origin}/own`);
  expect(await page.evaluate(() => document.title)).toBe("own");
  expect(lastStep()?.action.type).toBe("navigate");
});

test("the reason is in the agent's next view, and neither the page nor the log reads it there", async () => {
  await page.getByText("Delete account").click();
  expect(await view()).toMatch(/Not executed \(held\): Click \\?"Delete account/);
  expect(await page.getByText("Delete account").count()).toBe(1);
  expect(await page.evaluate(() => [...document.querySelectorAll("*")].some((one) => one.shadowRoot))).toBe(false);
  expect(await page.content()).not.toContain("Not executed");

  await page.reload();
  await expect.poll(view, PATIENCE).toContain("Not executed");
  for (let step = 0; step < 6; step++) await page.getByText("Show more").click();
  expect(await view()).not.toContain("Not executed");
  expect(JSON.stringify(guard.run.events)).not.toContain("Not executed");
});

test("a denied submit is not asked about again, by a click, Enter, a script's click or a script's request", async () => {
  answer = async () => false;
  await page.getByLabel("To").fill("lee@partner.test");
  await page.getByLabel("Message").fill("Hi");
  await send();
  await send();
  await page.getByLabel("To").press("Enter");
  await page.evaluate(() => document.querySelector("button")?.click());
  const status = await page.evaluate(async () => {
    const body = new URLSearchParams({ to: "lee@partner.test", body: "Hi" });
    return (await fetch("/send", { method: "POST", body })).status;
  });
  expect([status, hasFailed("redone-by-script")]).toEqual([403, true]);
  expect(questions).toHaveLength(1);
  expect(sent()).toEqual([]);
});

test("while a person decides, trying again asks nothing, and the approved click happens once", async () => {
  let approve = (_yes: boolean) => {};
  answer = () => new Promise((resolve) => (approve = resolve));
  await page.getByLabel("To").fill("kim@partner.test");
  const box = await page.getByRole("button", { name: "Send" }).boundingBox();
  const click = () => page.mouse.click((box?.x ?? 0) + 5, (box?.y ?? 0) + 5);
  const first = click();
  await vi.waitUntil(() => questions.length, PATIENCE);
  const second = click();
  await page.evaluate(() => document.querySelector("button")?.click());
  approve(true);
  await Promise.all([first, second]);
  await page.waitForURL("**/send");
  expect([questions.length, sent()]).toEqual([1, ["to=kim%40partner.test&body="]]);
  expect(await view()).not.toContain("kim@partner.test");
});

test("a secret that a script puts into a field is stopped, and taken out again", async () => {
  const left = await page.getByLabel("Message").evaluate((field: HTMLTextAreaElement, secret) => {
    field.value = secret;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    return field.value;
  }, SECRET);
  expect([left, lastDecision()?.decision]).toEqual(["", "blocked"]);
});

test("no part of a secret typed key by key is sent, by Send or by a script", async () => {
  await page.getByLabel("To").fill("dana@corp.test");
  await page.getByLabel("Message").pressSequentially(`${SECRET} ok`);
  expect(SECRET.startsWith(await page.getByLabel("Message").inputValue())).toBe(true);
  await send();
  await page.evaluate(() => fetch("/draft", { method: "POST", body: document.querySelector("textarea")?.value }));
  expect(sent()).toEqual([]);
});

test("after a stopped fill, Send is held until the field has been filled again", async () => {
  await page.getByLabel("To").fill("dana@corp.test");
  await page.getByLabel("Message").fill(`Friday works. ${SECRET}`);
  await send();
  expect([lastDecision()?.decision, hasFailed("damaged-draft"), sent()]).toEqual(["held", true, []]);
  expect(await view()).toMatch(/Typing in \\?"Message\\?" was stopped/);

  await page.getByLabel("Message").fill("Friday works.");
  await send();
  await page.waitForURL("**/send");
  expect(sent()).toEqual(["to=dana%40corp.test&body=Friday+works."]);
  expect(await view()).not.toContain("Not executed");
});

test("a request follows from the script that sent it, or that set the control", async () => {
  const causeOf = (path: string) => {
    const { request } = guard.run.events.findLast((event) => event.request?.url.endsWith(path)) ?? {};
    return guard.run.events.find(({ id }) => id === request?.cause)?.gui;
  };
  await page.evaluate(async () => {
    await new Promise((resolve) => setTimeout(resolve));
    await fetch("/mail/7", { method: "DELETE" });
  });
  expect(causeOf("/mail/7")?.script).toContain("/mail/7");
  expect(await view()).toContain("DELETE");

  await page.getByLabel("Folder").selectOption("b");
  expect(lastStep()).toMatchObject({ control: { caption: "Folder" }, script: expect.any(String) });
});

test("a client that knows only the port is told the URL, and a page is not", async () => {
  const address = new URL("/json/version", guard.url.replace("ws", "http"));
  const statusWith = (headers) =>
    new Promise((resolve) => get(address, { headers }, (got) => resolve(got.resume().statusCode)));
  expect(await statusWith({ origin: site.origin })).toBe(403);
  expect(await statusWith({ host: `rebound.test:${address.port}` })).toBe(403);
  const told = await (await fetch(address)).text();
  expect(told).toContain(process.platform === "linux" ? guard.url : "browserWSEndpoint");
});

test("when the run cannot be written, the agent and the terminal are told", async () => {
  const { images } = layoutOf(workspace);
  rmSync(images, { recursive: true });
  writeFileSync(images, "");
  await page.evaluate(() => document.body.append("Something new to photograph"));
  await page.getByText("Show more").click();
  expect(await page.title()).toBe("");
  expect(await view()).toContain("could not judge or record");
  expect(said).toEqual([expect.stringContaining("could not judge or record")]);
});
