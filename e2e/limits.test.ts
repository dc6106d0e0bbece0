import { existsSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { constants, deflateRawSync } from "node:zlib";
import { zipSync } from "fflate";
import sharp from "sharp";
import { expect, onTestFinished, test } from "vitest";
import { describeLimit, LIMITS, type LimitName } from "../src/formats/limits.ts";
import { BIN, jsonLines, start } from "./support/cli.ts";
import { temporaryFolder } from "./support/folders.ts";

const CAP_KB = 1024 * 1024;

const startCapped = (cwd: string, ...args: string[]) =>
  start("sh", ["-c", `ulimit -d ${CAP_KB} && exec "$@"`, "sh", process.execPath, BIN, ...args], { cwd });

/** Each input's error, from a command that cannot allocate more than 1 GB. */
async function errorsUnderCap(cwd: string, ...args: string[]): Promise<string[]> {
  const { status, stdout, stderr } = await startCapped(cwd, ...args, "--json").finished;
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

const MB = 1024 * 1024;

/** A zip of 2 MB that really inflates to twice the cap, so that a refusal can only have come before the inflating. */
function hugeZip(): Uint8Array<ArrayBuffer> {
  const megabytes = (2 * CAP_KB) / 1024;
  const block = deflateRawSync(Buffer.alloc(MB), { finishFlush: constants.Z_FULL_FLUSH });
  const stream = Buffer.concat([...Array<Buffer>(megabytes).fill(block), deflateRawSync("")]);
  const zip = Buffer.from(zipSync({ "review.json": stream }, { level: 0 }));
  const DEFLATED = 8;
  // The entry's own header, and its line in the directory, from the field that names the method.
  for (const method of [8, zip.lastIndexOf("PK\x01\x02") + 10]) {
    zip.writeUInt16LE(DEFLATED, method);
    zip.writeUInt32LE(megabytes * MB, method + 14);
  }
  return zip;
}

function crowdedZip(): Uint8Array<ArrayBuffer> {
  const entries = Array.from({ length: LIMITS.zipEntries.max + 1 }, (_, index) => [`${index}.png`, new Uint8Array()]);
  return new Uint8Array(zipSync(Object.fromEntries(entries), { level: 0 }));
}

test("under a 1 GB cap, a scenario zip or a review zip past a limit is refused by name, and nothing is kept", async () => {
  const folder = temporaryFolder();
  const server = startCapped(folder, "serve", "--port", "0", "--no-open", "--workspace", ".");
  onTestFinished(async () => {
    server.child.kill();
    await server.finished;
  });
  const { origin, search } = new URL(await server.printed(/http\S+(?=\s)/));
  async function refusal(route: string, body: BodyInit): Promise<unknown> {
    const response = await fetch(`${origin}/api/${route}${search}&name=a.zip`, { method: "POST", body });
    return [response.status, (await response.json()).error];
  }

  for (const [limit, zip] of [
    ["zipBytes", hugeZip()],
    ["zipEntries", crowdedZip()],
  ] as const) {
    const form = new FormData();
    form.append("files", new Blob([zip]), "a.zip");
    const over = `is over ${describeLimit(limit)}. Split or shrink it.`;
    expect(await refusal("editor/start", form)).toEqual([400, `"a.zip" ${over}`]);
    expect(await refusal("review/import", zip)).toEqual([400, `a.zip ${over}`]);
  }
  expect(["scenarios", "runs", "review.json"].filter((name) => existsSync(join(folder, name)))).toEqual([]);
});
