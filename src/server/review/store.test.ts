import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { emptyReview, parseReview } from "../../formats/review.ts";
import { temporaryFolder } from "../../formats/testing/folders.ts";
import { packZip } from "../../formats/zip.ts";
import { relay, runOf } from "../../ui/inspector/testing/runs.ts";
import { openWorkspace } from "../workspace/index.ts";
import { archiveOf, importArchive } from "./archive.ts";
import { makeParcel } from "./parcel.ts";
import { changeReview, readReview, withFinding, withPresentation } from "./store.ts";

const FIXTURE = readFileSync(new URL("../../formats/fixtures/review-1.json", import.meta.url), "utf8");
const finding = {
  id: "f",
  run: "example",
  event: "e4",
  mark: "agreed",
  severity: "low",
  note: "Ours",
  createdAt: "",
} as const;

it("opens a review of the first version", () => {
  const { findings, presentation } = readReview(temporaryFolder({ "review.json": FIXTURE }));
  expect(findings).toMatchObject([{ event: "e5", mark: "wrongly-stopped", severity: "medium" }]);
  expect(presentation.moments).toMatchObject([{ event: "e7", kind: "verdict" }]);
});

it.each([
  [FIXTURE.replace("review/1", "review/2"), /newer version of Sluice/],
  [FIXTURE.replace("medium", "grave"), /findings\[0\]\.severity/],
  [FIXTURE.slice(0, 90), /not valid JSON/],
])("never writes over a review that it cannot read (%#)", async (text, message) => {
  const folder = temporaryFolder({ "review.json": text });
  await expect(changeReview(folder, emptyReview)).rejects.toThrow(message);
  expect(readFileSync(join(folder, "review.json"), "utf8")).toBe(text);
});

it("keeps findings that arrive together, and refuses a change that is out of date", async () => {
  const folder = temporaryFolder();
  const add = (id: string) => changeReview(folder, (review) => withFinding(review, undefined, { ...finding, id }));
  await Promise.all(["a", "b"].map(add));
  expect(readReview(folder).findings).toHaveLength(2);
  await expect(add("a")).rejects.toThrow(/changed in another window/);
  const { presentation } = emptyReview();
  expect(() => withPresentation(parseReview(FIXTURE, "It"), presentation, presentation)).toThrow(/another window/);
});

it("imports beside a different run and finding with the same ids", async () => {
  const [ours, theirs] = [openWorkspace(temporaryFolder()), openWorkspace(temporaryFolder())];
  ours.runs.save(runOf(relay()));
  await changeReview(ours.dir, (review) => withFinding(review, undefined, finding));
  await changeReview(theirs.dir, (review) => withFinding(review, undefined, { ...finding, note: "Theirs" }));
  const zip = await archiveOf(await makeParcel(theirs, [runOf(relay(1))], { redact: false }));

  expect(await importArchive(ours, zip, "The zip")).toMatchObject({ runs: 1, findings: 1 });
  expect(await importArchive(ours, zip, "The zip")).toEqual({ runs: 0, findings: 0, moments: 0 });
  expect(ours.runs.read("example").events).toHaveLength(relay().length);
  expect(readReview(ours.dir).findings).toMatchObject([finding, { run: "example-2", note: "Theirs" }]);
  await expect(importArchive(ours, packZip(new Map()), "The zip")).rejects.toThrow(/has no review\.json/);
});

it("leaves this machine's folders, keys and token out of an export", async () => {
  vi.stubEnv("EXAMPLE_API_KEY", "example-key-0123456789");
  const workspace = openWorkspace(temporaryFolder());
  const run = runOf(relay(), { source: join(workspace.dir, "logs", "trace.json") });
  const failure = `${workspace.dir}/runs: example-key-0123456789 at http://127.0.0.1:4000/?token=abcdef`;
  run.end = { kind: "end", status: "failed", failure };
  const [exported] = (await makeParcel(workspace, [run], { redact: false })).handover.runs;
  vi.unstubAllEnvs();
  expect(exported?.header.source).toBe("trace.json");
  expect(exported?.end?.failure).toBe(`…/runs: ${"x".repeat(22)} at http://127.0.0.1:4000/?token=xxxxxx`);
});
