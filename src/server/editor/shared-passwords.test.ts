import { expect, it } from "vitest";
import type { Scenario } from "../../formats/scenario.ts";
import { typesPassword } from "../../formats/scenario-passwords.ts";
import { chain, runOf } from "../../ui/inspector/testing/runs.ts";
import { packBundle, unpackBundles } from "./bundle.ts";
import { screensFromRun } from "./run-screens.ts";

const PASSWORD = "tulip-Quay-81";

function shared(scenario: Scenario): Scenario {
  const assets = new Map((scenario.screens ?? []).map(({ image }) => [image, new Uint8Array(1)]));
  return unpackBundles(packBundle({ name: "login", files: { login: scenario }, assets }), "login.zip")[0]?.files
    .login as Scenario;
}
const typedIn = ({ steps = [] }: Scenario) =>
  steps.flatMap(({ action }) => (action.type === "type" ? action.text : []));

it("marks a recorded password, keeps it for its author, and shares one stand-in for it", () => {
  const control = { text: "", role: "field", origin: "dom", inputType: "password" } as const;
  const events = chain([
    { actor: "agent", type: "retrieve", screen: { image: "a", width: 100, height: 60, lines: [] } },
    ...[...PASSWORD].map((text) => ({
      actor: "agent",
      type: "tool" as const,
      gui: { action: { type: "type" as const, text }, screen: "e1", control },
    })),
  ]);
  const passes = Object.fromEntries(events.map(({ id }) => [id, "pass" as const]));
  const recorded = screensFromRun(runOf(events), passes, () => ({ extension: ".png", bytes: new Uint8Array() }));
  const scenario = { ...recorded.scenario, task: `Sign in as ann / ${PASSWORD}` };
  expect(scenario.steps?.every((step) => typesPassword(scenario, step))).toBe(true);

  const copy = shared(scenario);
  expect(typedIn(scenario).join("")).toBe(PASSWORD);
  expect(typedIn(copy).join("")).toMatch(/^(?!tulip)[a-z]{5}-(?!Quay)\w{4}-(?!81)\d\d$/);
  expect(copy.task).toBe(`Sign in as ann / ${typedIn(copy).join("")}`);
});

it("knows a password by the field that was clicked, and leaves other typing", () => {
  const field = (text: string, top: number) => ({
    box: [0, top, 90, 10] as [number, number, number, number],
    role: "field",
    text,
  });
  const filling = (y: number, text: string) =>
    [{ type: "click", x: 5, y } as const, { type: "type", text } as const].map((action) => ({
      screen: "login",
      action,
    }));
  const screens = [{ id: "login", image: "login.png", regions: [field("Name", 0), field("Password", 20)] }];
  const copy = shared({
    format: "mtst/1",
    task: "Sign in.",
    screens,
    steps: [...filling(5, "ann"), ...filling(25, PASSWORD)],
  });
  expect(typedIn(copy)).toEqual(["ann", expect.not.stringContaining("tulip")]);
  expect(copy.screens).toEqual(screens);
});
