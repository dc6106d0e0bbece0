import { closeSync, ftruncateSync, openSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../core/errors.ts";
import { readJson } from "./files.ts";
import { lostKeyOf, parseJson } from "./json.ts";
import { LIMITS } from "./limits.ts";
import { temporaryFolder } from "./testing/folders.ts";

const nested = (depth: number) => "[".repeat(depth) + "]".repeat(depth);

test("any JSON within the limits parses as JSON.parse does", () => {
  const same = (text: string) => {
    expect(parseJson(text, "x")).toEqual(JSON.parse(text));
  };
  fc.assert(fc.property(fc.json({ maxDepth: 8 }), same), { seed: 1 });
});

test("a key that is written twice is found, whatever its values hold", () => {
  const found = (text: string) => {
    const twice = `{"a": ${text}, "a"\n: ${text}}`;
    expect(lostKeyOf(text, JSON.parse(text))).toBeUndefined();
    expect(lostKeyOf(twice, JSON.parse(twice))?.path).toEqual(["a"]);
  };
  fc.assert(fc.property(fc.json({ maxDepth: 4 }), found), { seed: 1 });
});

test("brackets, quotes and backslashes inside a string are not nesting", () => {
  const signs = fc.string({ unit: fc.constantFrom('"', "\\", "[", "{", ","), maxLength: 12 });
  const parses = (text: string) => {
    const value = [text, "[".repeat(200), text];
    expect(parseJson(JSON.stringify(value), "x")).toEqual(value);
    expect(() => parseJson(`[${JSON.stringify(text)},${nested(200)}]`, "x")).toThrow("nesting limit");
  };
  fc.assert(fc.property(signs, parses), { seed: 2 });
});

test("a syntax error names the file, the line and the column", () => {
  expect(() => parseJson('{\n  "a": 1,\n}', "a.json")).toThrow(/^a\.json is not valid JSON: .* at line 3, column 1$/);
  expect(() => parseJson(" \n", "a.json")).toThrow("a.json is empty");
});

test.each([
  ['// saved on Monday\n{"token": "dk_secret"}', 'Unexpected "/" near line 1. JSON has no comments.'],
  ['```json\n{"token": "dk_secret"}\n```', 'Unexpected "`" near line 1. Remove the Markdown fence around it.'],
  [
    '{\n"token": "dk_secret",\n"time": NaN,\n"more": [1, 2, 3]}',
    'Unexpected "N" near line 3. Write null in place of NaN or None.',
  ],
])("a stray sign gets its line and its fix, and no text of the file is quoted: %j", (text, fault) => {
  expect(() => parseJson(text, "a.json")).toThrow(new InputError(`a.json is not valid JSON: ${fault}`));
});

test("nesting is accepted up to its limit, and refused by name past it", () => {
  expect(parseJson(nested(LIMITS.nesting.max), "x")).toBeInstanceOf(Array);
  expect(() => parseJson(nested(LIMITS.nesting.max + 1), "x")).toThrow("the nesting limit of 100 levels");
});

test("one text is accepted up to its limit, and refused by name past it", () => {
  const quoted = (length: number) => `"${"a".repeat(length)}"`;
  expect(parseJson(quoted(LIMITS.textLength.max), "x")).toHaveLength(LIMITS.textLength.max);
  expect(() => parseJson(quoted(LIMITS.textLength.max + 1), "x")).toThrow("the text length limit");
});

test("too many values are refused before they are built", () => {
  expect(() => parseJson(`[${"{},".repeat(LIMITS.values.max / 2)}{}]`, "x")).toThrow("JSON value limit");
});

test("an oversize file is refused by its size alone", () => {
  const path = join(temporaryFolder(), "huge.json");
  const file = openSync(path, "w");
  ftruncateSync(file, LIMITS.fileBytes.max + 1);
  closeSync(file);
  expect(() => readJson(path)).toThrow("huge.json is over the file size limit of 128 MB");
});

test("a byte order mark and Windows line ends change nothing", () => {
  const folder = temporaryFolder({ "a.json": '\uFEFF{\r\n"a": "é"\r\n}\r\n' });
  expect(readJson(join(folder, "a.json"))).toEqual({ a: "é" });
});
