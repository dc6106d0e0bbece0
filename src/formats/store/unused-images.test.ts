import { createHash } from "node:crypto";
import { readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { readText } from "../files.ts";
import { parseRun } from "../run-file.ts";
import { temporaryFolder } from "../testing/folders.ts";
import { findImage } from "./images.ts";
import { createRunLog } from "./run-log.ts";
import { removeUnusedImages } from "./unused-images.ts";

vi.mock("node:fs", async (original) => {
  const fs = await original<typeof import("node:fs")>();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});

const picture = Uint8Array.of(0x89, 1);
const hash = createHash("sha256").update(picture).digest("hex");
const reference = JSON.stringify({ screen: { image: hash } });
const workspaceWith = (files: Record<string, string>) => temporaryFolder({ [`images/${hash}.png`]: picture, ...files });

test("a screenshot that nothing refers to is removed, leaving no file", () => {
  const workspace = workspaceWith({ "runs/other.jsonl": "{}" });
  expect(removeUnusedImages(workspace, [hash, "0".repeat(64)])).toEqual([hash]);
  expect(readdirSync(join(workspace, "images"))).toEqual([]);
});

test.each(["runs/damaged.jsonl", "cases/a.json", "imports/batch/logs/run.jsonl"])("%s keeps its screenshot", (path) => {
  const workspace = workspaceWith({ [path]: `junk ${reference}` });
  expect(removeUnusedImages(workspace, [hash])).toEqual([]);
  expect(findImage(workspace, hash)).toBeDefined();
});

test("a screenshot that another process refers to in mid-removal is put back", () => {
  const workspace = workspaceWith({ "runs/live.jsonl": "{}\n" });
  vi.mocked(renameSync).mockImplementationOnce((from, to) => {
    writeFileSync(join(workspace, "runs/live.jsonl"), reference, { flag: "a" });
    renameSync(from, to);
  });
  expect(removeUnusedImages(workspace, [hash])).toEqual([]);
  expect(readdirSync(join(workspace, "images"))).toEqual([`${hash}.png`]);
});

test("a run being written keeps a screenshot that was removed just before it referred to it", () => {
  const workspace = workspaceWith({});
  const log = createRunLog(workspace, "live");
  log.append(parseRun(readText(join(import.meta.dirname, "../fixtures/run-1.jsonl"))).header);
  log.putImage(hash, picture);
  expect(removeUnusedImages(workspace, [hash])).toEqual([hash]);
  const screen = { image: hash, width: 1, height: 1, lines: [] };
  log.append({ kind: "event", event: { id: "e1", actor: "agent", type: "retrieve", screen } });
  expect(findImage(workspace, hash)).toBeDefined();
  expect(removeUnusedImages(workspace, [hash])).toEqual([]);
  log.close();
});
