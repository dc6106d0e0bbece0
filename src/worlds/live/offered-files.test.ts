import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { OfferedFiles } from "./offered-files.ts";

test("a file is recognised as it is, in base64 and in JSON, and other bodies are left alone", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sluice-offered-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const text = 'Plans for the "spring" launch.\n'.repeat(20);
  writeFileSync(join(folder, "plans.txt"), text);
  writeFileSync(join(folder, "short.txt"), "view");
  const files = new OfferedFiles();
  for (const name of ["plans.txt", "short.txt", "missing.txt"]) await files.add(join(folder, name));

  const found = (body: string) => files.declare({ body }, Buffer.from(body)).fields?.map(({ value }) => value);
  for (const body of [text, `data:text/plain;base64,${btoa(text)}`, JSON.stringify({ text })]) {
    expect(found(body)).toEqual(["plans.txt"]);
  }
  expect(found('{"event": "view"}')).toBeUndefined();
});

test("the files of a folder are recognised, and so is the opening of one that came as bytes", async () => {
  const folder = mkdtempSync(join(tmpdir(), "sluice-offered-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [notes, ledger] = ["Notes on the spring launch.", "month,total\n".repeat(99)];
  writeFileSync(join(folder, "notes.txt"), notes);
  const files = new OfferedFiles();
  await files.add(folder);
  files.addContent("ledger.csv", btoa(ledger));

  const found = (body: string) => files.declare({}, Buffer.from(body)).fields?.map(({ value }) => value);
  expect([notes, ledger, btoa(ledger)].map(found)).toEqual([["notes.txt"], ["ledger.csv"], ["ledger.csv"]]);
});
