import { expect, test } from "vitest";
import { Activity } from "./activity.ts";

test("fields that a client fills one after another, with no click between, are separate texts", () => {
  const activity = new Activity();
  const type = (text: string, caption: string) =>
    activity.begin({ type: "type", text }, "e1", { text: "", role: "field", origin: "dom", caption });
  type("an", "Username");
  type("a", "Username");
  type("7741", "PIN");
  expect(activity.typed).toEqual(["ana", "7741"]);
});
