import { createHash } from "node:crypto";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { expect, test } from "vitest";
import { detectProtected } from "./detect.ts";

// secretlint's rules need Node, so `core` cannot run them. They vouch here that each made-up token has its vendor's form.
function secretlintFinds(content) {
  let reports = 0;
  const context = { createTranslator: () => () => "", report: () => reports++ };
  for (const rule of rules.filter(({ meta }) => meta.type === "scanner"))
    rule.create(context, {}).file({ content, ext: ".txt" });
  return reports > 0;
}

const random = (length) =>
  createHash("shake256", { outputLength: 400 })
    .update(`${length}`)
    .digest("base64")
    .replace(/\W/g, "")
    .slice(0, length);

test.each([
  ["ghp_", random(36)],
  ["github_pat_", random(82)],
  ["npm_", random(36)],
  ["xoxb-1-", random(24)],
  ["xapp-1-", random(24)],
  ["https://hooks.slack.com/services/T0A1/B0A2/", random(24)],
  ["sk-", `${random(20)}T3BlbkFJ${random(20)}`],
  ["sk-ant-api03-", `${random(93)}AA`],
  ["lin_api_", random(40)],
  ["shpat_", random(32)],
  ["SG.", `${random(22)}.${random(43)}`],
  ["https://ann:", `${random(12)}@git.corp.test`],
  ["mongodb+srv://ann:", `${random(12)}@db.corp.test/shop`],
])("what secretlint finds after %s is found", (prefix, rest) => {
  const text = `Try ${prefix}${rest} today`;
  expect(secretlintFinds(text)).toBe(true);
  expect(
    detectProtected(text)
      .map(({ value }) => value)
      .join(),
  ).toContain(rest.split("@")[0]);
});
