import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { expect, test } from "vitest";
import { describeLimit, LIMITS, type LimitName } from "../src/formats/limits.ts";
import { BIN, jsonLines, start } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";

const CAP_KB = 1024 * 1024;

/** Each input's error, from a command that cannot allocate more than 1 GB. */
async function errorsUnderCap(cwd: string, ...args: string[]): Promise<string[]> {
  const capped = ["-c", `ulimit -d ${CAP_KB} && exec "$@"`, "sh", process.execPath, BIN, ...args, "--json"];
  const { status, stdout, stderr } = await start("sh", capped, { cwd }).finished;
  expect(status, stderr).toBe(2);
  return jsonLines(stdout).map(({ error }) => error);
}

const naming = (limit: LimitName) => expect.stringContaining(describeLimit(limit));
const traceOf = (events: string) => `{"format":"sluice-trace/1","events":[${events}]}`;

test("under a 1 GB cap, each file that is past a limit is refused by that limit's name", async () => {
  const files = {
    fileBytes: "",
    nesting: traceOf("[".repeat(5_000_000)),
    values: traceOf("{},".repeat(LIMITS.values.max)),
    textLength: traceOf(`"${"a".repeat(LIMITS.textLength.max + 1)}"`),
    events: traceOf(`${"{},".repeat(LIMITS.events.max)}{}`),
  };
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  truncateSync(join(folder, "fileBytes"), 4 * 1024 * CAP_KB);
  const limits = Object.keys(files) as LimitName[];
  expect(await errorsUnderCap(folder, "verify", ...limits)).toEqual(limits.map(naming));
});

test("under a 1 GB cap, a picture with too many pixels is refused before it is decoded", async () => {
  const scenario = { format: "mtst/1", task: "Look.", screens: [{ id: "a", image: "a.png" }] };
  const steps = [{ screen: "a", action: { type: "wait" } }];
  const folder = temporaryFolder({ "a.mtst.json": JSON.stringify({ ...scenario, steps }) });
  const raw = { width: 10_000, height: LIMITS.pixels.max / 10_000 + 1, channels: 1 } as const;
  await sharp(Buffer.alloc(raw.width * raw.height), { raw })
    .toColourspace("b-w")
    .toFile(join(folder, "a.png"));
  expect(await errorsUnderCap(folder, "run", "a.mtst.json")).toEqual([naming("pixels")]);
});
