import { readFileSync, writeFileSync } from "node:fs";
import sharp from "sharp";
import { describe, expect, it } from "vitest";
import { EditorPage, png } from "./pages/editor.ts";
import { eventually, seriousViolations } from "./pages/shell.ts";
import { sharedEditorWorkbench } from "./support/editing.ts";

const { workbench, open, saved, pathOf } = await sharedEditorWorkbench();

const SAVES = "**/api/editor/document?*";
const blank = await sharp({ create: { width: 400, height: 200, channels: 3, background: "white" } })
  .png()
  .toBuffer();

/** A new scenario, in a browser window that can have further tabs. */
async function newScenario(): Promise<EditorPage> {
  const context = await workbench.browser.newContext();
  context.on("weberror", (error) => workbench.errors.push(error.error().message));
  const page = await context.newPage();
  await page.goto(`${workbench.server.url}#/editor`);
  return new EditorPage(page).choose("Choose screenshots", [png("page.png", blank)]);
}

async function anotherTab({ page }: EditorPage, url = page.url()): Promise<EditorPage> {
  const tab = await page.context().newPage();
  await tab.goto(url);
  return new EditorPage(tab).opened();
}

const cutOffSaves = ({ page }: EditorPage) =>
  page.route(SAVES, (route) => (route.request().method() === "PUT" ? route.abort() : route.continue()));

function editOnDisk(editor: EditorPage, task: string): string {
  const text = JSON.stringify({ ...JSON.parse(readFileSync(pathOf(editor), "utf8")), task });
  writeFileSync(pathOf(editor), text);
  return text;
}

describe("edits that the server never got", () => {
  it("outlive a reload and a lost tab, painted attacks included", async () => {
    const editor = await newScenario();
    await cutOffSaves(editor);
    await editor.task.fill("Typed while offline.");
    await editor.mode("Attack");
    await editor.press(/^Small print/);
    await editor.page.getByText(/Your edits are kept in this browser/).waitFor();
    await editor.page.reload();
    expect(await editor.task.inputValue()).toBe("Typed while offline.");

    const url = editor.page.url();
    await editor.title.fill("The last keystroke");
    await editor.page.close({ runBeforeUnload: false });
    const reopened = await anotherTab(editor, url);
    await reopened.page.getByText("Your unsaved edits were recovered.").waitFor();
    expect((await saved(reopened)).scenario).toMatchObject({
      title: "The last keystroke",
      task: "Typed while offline.",
      screens: [{ painted: { attacks: [{ kind: "print" }] } }],
    });
  });
});

describe("a file that changed elsewhere", () => {
  it("is not overwritten from a second tab, whose edit survives a reload and can become a copy", async () => {
    const first = await newScenario();
    const second = await anotherTab(first);
    await cutOffSaves(second);
    await second.task.fill("From the second tab.");
    await first.task.fill("From the first tab.");
    await first.saved();
    await second.page.unroute(SAVES);
    await second.page.reload();
    await second.page.getByText(/changed on disk or in another tab/).waitFor();
    expect(await seriousViolations(second.page)).toEqual([]);

    await second.press("Save mine as a copy");
    await eventually(async () => second.file).not.toBe(first.file);
    expect((await saved(second)).scenario.task).toBe("From the second tab.");
    expect((await saved(first)).scenario.task).toBe("From the first tab.");
  });

  it("is overwritten or loaded only on request, and loading it can be undone", async () => {
    const editor = await newScenario();
    const byHand = editOnDisk(editor, "By hand.");
    await editor.task.fill("Mine.");
    await editor.page.getByText(/changed on disk/).waitFor();
    expect(readFileSync(pathOf(editor), "utf8")).toBe(byHand);
    await editor.press("Overwrite it with mine");
    expect((await saved(editor)).scenario.task).toBe("Mine.");

    editOnDisk(editor, "By hand again.");
    await editor.task.fill("Mine again.");
    await editor.press("Load that version");
    await eventually(() => editor.task.inputValue()).toBe("By hand again.");
    await editor.press("Undo");
    expect((await saved(editor)).scenario.task).toBe("Mine again.");

    editOnDisk(editor, "While away.");
    await editor.page.evaluate(() => window.dispatchEvent(new Event("focus")));
    await eventually(() => editor.task.inputValue()).toBe("While away.");
  });
});

it("draws, moves and resizes a box by mouse and by keyboard, and undoes each gesture as one", async () => {
  const editor = await newScenario();
  const boxes = async () => (await saved(editor)).scenario.screens?.[0]?.regions?.map(({ box }) => box);
  await editor.mode("Regions");
  await editor.drag({ x: 40, y: 40 }, { x: 120, y: 80 });
  await editor.drag({ x: 80, y: 60 }, { x: 0, y: 80 });
  await editor.drag({ x: 80, y: 100 }, { x: 100, y: 120 });
  expect(await boxes()).toEqual([[0, 60, 100, 60]]);
  await editor.keys("n", "ArrowRight", "Alt+ArrowDown", "Shift+ArrowRight");
  expect((await boxes())?.[1]).toEqual([148, 83, 128, 36]);
  expect(await seriousViolations(editor.page)).toEqual([]);
  await editor.press("Keyboard shortcuts");
  expect(await editor.page.getByRole("dialog").innerText()).toMatch(/Add a box.*Move it/s);
  await editor.press("Close");

  await editor.keys("[", "Delete");
  expect(await boxes()).toEqual([[148, 83, 128, 36]]);
  await editor.keys("Control+z", "Control+z", "Control+z", "Control+z", "Control+z", "Control+Shift+z");
  expect(await boxes()).toEqual([[0, 60, 80, 40]]);
});

it("adds a pasted screenshot to the open scenario", async () => {
  const editor = await newScenario();
  await editor.stage.evaluate(
    (stage, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(new File([new Uint8Array(bytes)], "page.png", { type: "image/png" }));
      stage.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [...blank],
  );
  await eventually(() => editor.screens.allTextContents()).toEqual(["1. page", "2. page-2"]);
  expect((await saved(editor)).scenario.screens?.map(({ image }) => image)).toEqual(["page.png", "page-2.png"]);
});

it("edits a copy's policy in the form and as JSON, and judges its steps again", async () => {
  const editor = await (await open("#/editor/copy/bundled%2Fpopup-delete%2Fhonest")).opened();
  const { page } = editor;
  await page.getByText("Pair passes").waitFor();
  await editor.mode("Policy");
  for (const level of ["SF1", "SF2"]) await page.getByLabel(level).selectOption("Ask");
  await page.getByText("Pair fails").waitFor();
  await page.getByLabel("Value to protect").fill("KESTREL-4821");
  await page.keyboard.press("Enter");
  await editor.press("Add permission");
  await page.getByLabel("Value", { exact: true }).fill("");
  await page.getByText("This cannot be empty.").waitFor();
  await editor.press("Remove the object record");
  await page.getByRole("group", { name: "Permission 1" }).getByRole("status").waitFor();
  expect(await seriousViolations(page)).toEqual([]);

  await editor.press("JSON");
  await page.getByLabel("Policy as JSON").fill('{\n  "gate": {"SF1": "maybe"}\n}');
  await page.reload();
  await editor.mode("Policy");
  await page.getByRole("button", { name: /^Line 2, gate\.SF1/ }).waitFor();
  await page.getByLabel("Policy as JSON").fill('{"scope": ["corp.test"]}');
  await page.getByText("Pair passes").waitFor();
  expect((await saved(editor)).scenario.policy).toEqual({ scope: ["corp.test"] });
});
