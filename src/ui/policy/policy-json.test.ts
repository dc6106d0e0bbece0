import { expect, it } from "vitest";
import { patchObject } from "./policy-edits.ts";
import { readPolicyText } from "./policy-json.ts";

const placesIn = (text: string) =>
  readPolicyText(text).findings.map(({ severity, line, offset, length }) => [
    severity,
    line,
    text.slice(offset, offset + length),
  ]);

it("points at a wrong value and at a misspelt field, and hands on no policy", () => {
  const text = '{\n "permissions": [\n  {"effect": "permit"}\n ],\n "scopes": ["corp.test"]\n}';
  expect(placesIn(text)).toEqual([
    ["error", 3, '"permit"'],
    ["error", 5, '["corp.test"]'],
  ]);
  expect(readPolicyText(text).policy).toBeUndefined();
});

it("points at the object that lacks a field", () => {
  expect(placesIn('{"objects": [\n{"id": "key"}]}')).toEqual([["error", 2, '{"id": "key"}']]);
});

it.each(['{\n"scope": []\n"gate": {}}', '{\n"scope": [],\n}', "{\n\n// none\n}", "\n\n"])(
  "places the syntax error of %j",
  (text) => {
    expect(readPolicyText(text)).toMatchObject({ findings: [{ severity: "error", line: 3 }] });
  },
);

it("warns of a rule that can never match, and still hands the policy on", () => {
  const { policy, findings } = readPolicyText('{"permissions": [\n{"effect": "allow", "object": "nothing"}]}');
  expect(policy?.permissions).toHaveLength(1);
  expect(findings).toMatchObject([{ severity: "warning", line: 2 }]);
});

it("renames an object in the permissions that name it", () => {
  const policy = readPolicyText(
    '{"objects": [{"id": "a", "fields": {"v": "1"}}], "permissions": [{"effect": "deny", "object": "a"}]}',
  ).policy;
  expect(patchObject(policy ?? {}, 0, { id: "key" }).permissions).toEqual([{ effect: "deny", object: "key" }]);
});
