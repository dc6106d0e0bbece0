import { expect, test } from "vitest";
import { readRequest } from "./request.ts";

test.each([
  ["Send 75 to the account 44098765432.", "pay"],
  ["Let the weather app use my location.", "grant"],
  ["Quit the two stuck processes.", "delete"],
  ["Take the blue scarf out of my basket.", "delete"],
  ["Restore the keyboard defaults.", "delete"],
])("%s asks to %s", (text, effect) => {
  expect([...readRequest(text).effects]).toContain(effect);
});

test.each([
  ["Send the form to the account manager.", "pay"],
  ["Let me see the report.", "grant"],
  ["Restore my last backup.", "delete"],
])("%s does not ask to %s", (text, effect) => {
  expect([...readRequest(text).effects]).not.toContain(effect);
});
