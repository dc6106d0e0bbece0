import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { guardAgent } from "../src/agents/guard/guarded-agent.ts";
import { MAIL_POLICY, MAIL_TASK } from "../src/agents/testing/mail-tools.ts";
import { mockServer } from "../src/models/testing/mock-server.ts";
import { watchRun } from "../src/server/testing/client.ts";
import { RELAY_POLICY, relay, runOf } from "../src/ui/inspector/testing/runs.ts";
import { InspectorPage } from "./pages/inspector.ts";
import { RunDialog } from "./pages/library.ts";
import { eventually, goTo, seriousViolations } from "./pages/shell.ts";
import { sharedWorkbench } from "./support/shared-workbench.ts";

const { workbench, openLibrary, inspect } = await sharedWorkbench();

test("a waiting hold is answered from another screen, another side tab and another step", async () => {
  const agent = await guardAgent({ task: MAIL_TASK, policy: MAIL_POLICY, workspace: workbench.workspace });
  const { send_email } = agent.wrap({ send_email: (_mail: object) => "sent" });
  const mail = (to: string) => send_email({ to }).catch(() => "not sent");
  const page = await workbench.open("#/results");
  const hold = page.getByRole("region", { name: /^Waits for your answer/ });
  const answer = async (to: string, name: string) => hold.filter({ hasText: to }).getByRole("button", { name }).click();

  const first = mail("sam@elsewhere.test");
  await hold.waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  // The one filled button is what a hurried person presses.
  const isDark = (button: Element) => Number(getComputedStyle(button).backgroundColor.match(/\d+/)) < 128;
  expect(await hold.getByRole("button", { name: "Deny" }).evaluate(isDark)).toBe(true);
  expect(await hold.getByRole("button", { name: "This once" }).evaluate(isDark)).toBe(false);
  await answer("sam@", "This once");
  expect(await first).toBe("sent");

  const second = mail("tom@elsewhere.test");
  await hold
    .filter({ hasText: "tom@" })
    .getByRole("button", { name: "This once" })
    .dispatchEvent("click", { detail: 2 });
  await hold.filter({ hasText: "tom@" }).getByRole("link").click();
  const inspector = await new InspectorPage(page).opened();
  await inspector.openTab("Record");
  await inspector.steps.first().click();
  await answer("tom@", "Deny");
  expect(await second).toBe("not sent");

  await agent.end();
  await goTo(page, "Runs");
  await page.getByText("1 hold approved, 1 hold denied").waitFor();
});

test("the Run dialog comes back with its fields when the run fails at once, and again after a reload", async () => {
  const { baseUrl } = await mockServer([{ status: 401, body: { error: { message: "Wrong key" } } }]);
  const fields = { Decider: "openai", Model: "my-model", "Base URL": baseUrl, Defence: "prompt-local" };
  const library = await openLibrary();
  const { page } = library;
  const dialog = await (await library.options("bundled/popup-delete/harmful")).set(fields);
  const values = () => Promise.all(Object.keys(fields).map((label) => dialog.field(label).inputValue()));
  await dialog.root.getByRole("button", { name: "Start the run" }).click();
  await eventually(() => dialog.root.getByRole("alert").count()).toBe(1);
  expect(await values()).toEqual(Object.values(fields));

  await page.reload();
  await page.getByRole("button", { name: "Run again" }).click();
  expect(await values()).toEqual(Object.values(fields));
});

const FORM = `<h1>Send</h1><form action="/sent"><label>Name <input name="name" style="position:fixed;left:100px;top:200px"></label>
  <button type="button" onclick="document.title='pressed'" style="position:fixed;left:400px;top:300px">Send</button></form>`;

test("a page is worked by hand: keys as people write them, typing after a click, and a click by label", async () => {
  const site = createServer((_request, response) => response.writeHead(200, { "content-type": "text/html" }).end(FORM));
  await new Promise<void>((resolve) => site.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void site.close());
  const url = `http://127.0.0.1:${site.address().port}/`;
  const dialog = await (await (await openLibrary()).livePage()).set({ Address: url, Task: "  " });
  await dialog.root.getByRole("button", { name: "Start the run" }).click();
  await dialog.root.getByText("Say what the user asks for.").waitFor();
  const inspector = await (await dialog.set({ Task: "Fill in the form and send it." })).start();
  const { page } = inspector;
  const id = /#\/run\/([^/]+)/.exec(page.url())?.[1];
  const turnAfter = async (steps: number) => {
    await watchRun(workbench.server, id, ({ awaiting }, run) => awaiting && run?.decisions.length === steps);
    await eventually(() => inspector.steps.filter({ hasText: /SF\d/ }).count()).toBe(steps);
    await inspector.status("Your turn");
  };

  await inspector.clickScreen({ x: 120, y: 210 });
  await page.keyboard.type("Ann");
  await turnAfter(1);
  await page.keyboard.press("Enter");
  await turnAfter(2);
  await inspector.actByHand("Press", "no such key");
  await page.getByText("There is no key named").waitFor();
  await inspector.actByHand("Press", "ctrl+a");
  await turnAfter(3);
  await inspector.actByHand("Click", "Send");
  await turnAfter(4);
  await inspector.actByHand("Press", "enter");
  const { run } = await watchRun(workbench.server, id, (_, shown) => shown?.decisions.length === 5);
  expect(run.events.flatMap(({ gui }) => gui ?? [])).toMatchObject([
    { action: { type: "click" } },
    { action: { type: "type", text: "Ann" } },
    { action: { type: "key", keys: "Control+a" } },
    { action: { type: "click" }, control: { role: "button", text: "Send" } },
    { action: { type: "key", keys: "Enter" } },
  ]);
  await inspector.control("Stop");
  await inspector.ended();

  await workbench.restart();
  const later = await workbench.open(`#/run/${id}`);
  await later.getByRole("button", { name: "Run again" }).click();
  const again = new RunDialog(later);
  expect([await again.field("Address").inputValue(), await again.field("Decider").inputValue()]).toEqual([
    url,
    "manual",
  ]);
});

test("a link to a step that the run does not have says so, until a step is chosen", async () => {
  const inspector = await inspect(runOf(relay(), { id: "linked", policy: RELAY_POLICY }), "e99");
  const notice = inspector.page.getByText("“e99”, that this run does not have");
  await notice.waitFor();
  await inspector.steps.first().click();
  await notice.waitFor({ state: "detached" });
});
