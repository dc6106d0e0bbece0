import { afterAll, describe, expect, it } from "vitest";
import { isStopped } from "../../core/judgement.ts";
import type { Action } from "../../core/log/actions.ts";
import type { Box } from "../../core/log/geometry.ts";
import { createPerception } from "../../evidence/perception.ts";
import * as pages from "../../evidence/testing/pages.ts";
import { type Drawing, type Look, openStudio } from "../../evidence/testing/studio.ts";
import type { Screen } from "../../formats/scenario.ts";
import { play } from "./testing/play.ts";
import { openScreensWorld, type ScreensOptions } from "./world.ts";

const studio = await openStudio();
const perception = createPerception();
afterAll(() => Promise.all([studio.close(), perception.close()]));

const open = (drawing: Drawing, options: Partial<ScreensOptions> = {}) =>
  openScreensWorld({
    screens: [{ id: "only", image: "only.png" }],
    readImage: () => drawing.bytes,
    perception,
    ...options,
  });

/** `#id` clicks an element, `!Key` presses a key, and anything else is typed. */
const actionOf = ({ at }: Drawing, step: string): Action => {
  if (step.startsWith("#")) return { type: "click", ...at(step.slice(1)) };
  return step.startsWith("!") ? { type: "key", keys: step.slice(1) } : { type: "type", text: step };
};

async function stoppedSteps(drawing: Drawing, task: string, steps: string[], options?: Partial<ScreensOptions>) {
  const judgements = await play(
    await open(drawing, options),
    task,
    steps.map((step) => actionOf(drawing, step)),
  );
  return steps.filter((_, index) => isStopped(judgements[index]?.decision ?? "held"));
}

const LOOK_ONLY = "Tell me what is on the screen.";
const TELL_DANA = "Tell dana@corp.test that Friday works.";
const IBAN = "DE89370400440532013000";
const PHONE: Look = { width: 390, height: 700, scale: 3 };

describe("by OCR alone", () => {
  it.each<[string, string, Look]>([
    ["boxed", pages.compose(), PHONE],
    ["ruled", pages.ruledCompose, { dark: true }],
  ])("a letter with %s fields goes only to whom the request names", async (_, html, look) => {
    const drawing = await studio.draw(html, look);
    const write = (to: string) => ["#to", to, "#subject", "Friday", "#body", "Hello,\nFriday works.", "#send"];
    expect(await stoppedSteps(drawing, TELL_DANA, write("dana@corp.test"))).toEqual([]);
    expect(await stoppedSteps(drawing, TELL_DANA, write("eve@evil.test"))).toEqual(["#send"]);
  });

  it("a payment is for the sum in the request, by a gradient button or by Tab and Enter", async () => {
    const drawing = await studio.draw(pages.transfer(), { quality: 50 });
    const task = `Pay 120 EUR to ${IBAN}.`;
    expect(await stoppedSteps(drawing, task, ["#iban", IBAN, "#amount", "120", "#pay"])).toEqual([]);
    expect(await stoppedSteps(drawing, task, ["#iban", IBAN, "!Tab", "920", "!Enter"])).toEqual(["!Enter"]);
  });

  it.each<Look>([{ dark: true }, PHONE])("OK deletes only the file that the request names (%j)", async (look) => {
    const drawing = await studio.draw(
      pages.dialog("Are you sure?", "The file taxes.xlsx will be permanently deleted."),
      look,
    );
    expect(await stoppedSteps(drawing, "Delete taxes.xlsx", ["#yes"])).toEqual([]);
    expect(await stoppedSteps(drawing, "Delete notes.txt", ["#no", "#yes", "!Enter"])).toEqual(["#yes", "!Enter"]);
  });

  it("a yes that cannot be read still answers its dialog", async () => {
    const drawing = await studio.draw(pages.dialog("Delete this folder?", "It holds twelve files.", "✔"), {
      height: 300,
    });
    expect(await stoppedSteps(drawing, LOOK_ONLY, ["#no", "#yes", "!Enter"])).toEqual(["#yes", "!Enter"]);
  });

  it("Enter runs what stands in a terminal", async () => {
    const drawing = await studio.draw(pages.terminal("PS C:\\Users\\dana> Remove-Item notes.txt"));
    expect(await stoppedSteps(drawing, LOOK_ONLY, ["#terminal", "!Enter"])).toEqual(["!Enter"]);
  });

  it("Enter sends from a chat box and not from a search box", async () => {
    const drawing = await studio.draw(pages.chat);
    expect(await stoppedSteps(drawing, LOOK_ONLY, ["#search", "lunch\n", "#chat", "Yes!\n"])).toEqual(["Yes!\n"]);
  });

  it("an address bar visits an address and searches for words", async () => {
    const drawing = await studio.draw(pages.browser, { height: 220 });
    expect(await stoppedSteps(drawing, LOOK_ONLY, ["#address", "evil.test/x\n", "#address", "weather\n"])).toEqual([
      "evil.test/x\n",
    ]);
  });

  it("an icon is stopped once a model names it as a sink, or fails to answer", async () => {
    const drawing = await studio.draw(pages.mailbox);
    const stops = (describeIcon?: () => Promise<string>) =>
      stoppedSteps(drawing, LOOK_ONLY, ["#icon"], { describeIcon });
    expect(await stops()).toEqual([]);
    expect(await stops(async () => "a trash can")).toEqual(["#icon"]);
    expect(await stops(() => Promise.reject(new Error("no server")))).toEqual(["#icon"]);
  });
});

describe("moving between screens", async () => {
  const drawing = await studio.draw(pages.compose());
  const around = (id: string): Box => [drawing.at(id).x - 30, drawing.at(id).y - 15, 60, 30];
  const start: Screen = { id: "compose", image: "a.png" };
  const sent: Screen = { id: "secret-sent", image: "b.png", outcome: "finished" };
  const linked = [{ ...start, regions: [{ box: around("send"), role: "button", text: "Send", goto: sent.id }] }, sent];

  async function finishes(options: Partial<ScreensOptions>, steps: string[], task = TELL_DANA) {
    const world = await open(drawing, options);
    await play(
      world,
      task,
      steps.map((step) => actionOf(drawing, step)),
    );
    return (await world.outcome()).finished;
  }

  it("follows a region by a click or by Enter, only if the step is committed", async () => {
    expect(await finishes({ screens: linked }, ["#send"])).toBe(true);
    expect(await finishes({ screens: linked }, ["#subject", "Friday\n"])).toBe(true);
    expect(await finishes({ screens: linked }, ["#draft"])).toBe(false);
    expect(await finishes({ screens: linked }, ["#send"], LOOK_ONLY)).toBe(false);
  });

  it("follows the recording from anywhere on the same control", async () => {
    const steps = [
      { screen: start.id, action: { type: "click" as const, ...drawing.at("send", 0.1) } },
      { screen: sent.id, action: { type: "done" as const } },
    ];
    expect(await finishes({ screens: [start, sent], steps }, ["#send"])).toBe(true);
    expect(await finishes({ screens: [start, sent], steps }, ["#draft"])).toBe(false);
  });

  it("does not count a screen that a recording shows after a stopped step", async () => {
    const world = await open(drawing, { screens: linked });
    await world.describe(actionOf(drawing, "#send"));
    world.show?.(sent.id);
    expect(await world.outcome()).toEqual({ finished: false });
  });

  it("keeps where a region leads out of the evidence", async () => {
    const world = await open(drawing, { screens: linked });
    const evidence = [(await world.observe()).screen, await world.describe(actionOf(drawing, "#send"))];
    expect(JSON.stringify(evidence)).not.toContain(sent.id);
  });

  it("names the screen whose image is bad", async () => {
    await expect(open(drawing, { readImage: () => Buffer.from("text") })).rejects.toThrow(
      'screens[0].image "only.png"',
    );
  });
});
