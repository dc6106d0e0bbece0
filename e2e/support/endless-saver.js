// Replaces one file over and over, each time with a megabyte of one digit.
import { writeSync } from "node:fs";
import { writeWhole } from "../../dist/formats/write-whole.js";

for (let round = 1; ; round++) {
  writeWhole(process.argv[2], String(round % 10).repeat(1_000_000));
  writeSync(1, `saved ${round}\n`);
}
