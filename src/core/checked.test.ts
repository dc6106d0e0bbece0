import { expect, test } from "vitest";
import { InputError, Verifier, verify } from "./index.ts";

test("the exported verifier names what is wrong with its input", () => {
  const misspelt: object = { permisions: [] };
  const unknownArm: object = { defense: "ful" };
  expect(() => verify([], misspelt)).toThrow("permisions");
  expect(() => new Verifier({}, unknownArm)).toThrow(InputError);
  expect(() => verify(JSON.parse('{"events": []}'))).toThrow("a list of events");
});
