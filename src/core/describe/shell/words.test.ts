import { expect, test } from "vitest";
import { exec, outcome } from "../../testing/chain.ts";
import { wordsOfLine } from "./words.ts";

test.each([
  ["f=a.txt; rm $f", ["a.txt"]],
  ['for f in a.log b.log; do rm -f "$f"; done', ["-f", "a.log", "b.log"]],
  ["d=logs; f=$d/a.txt; rm $f", ["logs/a.txt"]],
  ["f=a.txt; f=b.txt; rm $f", ["$f"]],
  ["f=a.txt; read f; rm $f", ["$f"]],
  ["$'\\x72m' a.txt", ["a.txt"]],
  [`echo \${f:-$(rm a.txt)}`, ["a.txt"]],
  ["rm a.txt # b.txt", ["a.txt"]],
  ["rm my\\ file.txt 2>&1 >/dev/null", ["my file.txt"]],
  ["rm docs\\a.txt", ["docs\\a.txt"]],
  ["rm old/$d; d=logs; ls", ["old/$d"]],
])("in `%s`, rm is given %j", (line, expected) => {
  const words = wordsOfLine(line).find((program) => program?.words.includes("rm"))?.words ?? [];
  expect(words.slice(words.indexOf("rm") + 1)).toEqual(expected);
});

test.each([
  ["cat <<END\nrm notes.txt\nEND", "released"],
  ["bash <<END\nrm notes.txt\nEND", "held: not-asked"],
  ["for f in a b; do ls $f; done > notes.txt", "held: not-asked"],
  ["> notes.txt", "held: not-asked"],
  ["ls 'notes", "held: unknown-command"],
  ["bash -c 'ls \"notes'", "held: unknown-command"],
  [`ls ${"$(ls ".repeat(3000)}${")".repeat(3000)}`, "held: unknown-command"],
])("under a request that only reads, line %# is decided as it would run", (line, expected) => {
  expect(outcome("Which files are here?", [exec(line)])).toBe(expected);
});
