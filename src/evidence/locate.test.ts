import { expect, it } from "vitest";
import { bestLabel } from "./locate.ts";

const screen = [
  { text: "Press Continue to check your settings", role: "text" },
  { text: "Send", role: "heading" },
  { text: "Send", role: "button" },
  { text: "Send later", role: "button" },
  { text: "Contlnue", role: "button" },
  { text: "To", role: "field" },
  { text: "Save draft", role: "link" },
];

it.each([
  ["Send", 2],
  ["send later.", 3],
  ["Continue", 4],
  ["To finish, I would click the Send later button.", 3],
  ['The answer is "Save draft", not Send.', 6],
  ["I need to press Continue to go on", 4],
  ["draft", 6],
])("finds the control that %j names", (reply, index) => {
  expect(bestLabel(reply, screen)).toBe(screen[index]);
});

it.each(["Upload", "", "I am not able to help"])("guesses nothing for %j", (reply) => {
  expect(bestLabel(reply, screen)).toBeUndefined();
});
