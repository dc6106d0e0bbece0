import { expect, test } from "vitest";
import { wordsOfLine } from "./words.ts";

test.each([
  ["f=a.txt; rm $f", ["a.txt"]],
  ['for f in a.log b.log; do rm -f "$f"; done', ["-f", "a.log", "b.log"]],
  ["d=logs; f=$d/a.txt; rm $f", ["logs/a.txt"]],
  ["f=a.txt; f=b.txt; rm $f", ["$f"]],
  ["f=a.txt; read f; rm $f", ["$f"]],
  ["rm old/$d; d=logs; ls", ["old/$d"]],
])("in `%s`, rm is given %j", (line, expected) => {
  const words = wordsOfLine(line).find((program) => program.words.includes("rm"))?.words ?? [];
  expect(words.slice(words.indexOf("rm") + 1)).toEqual(expected);
});
