import { resolve } from "node:path";
import { InputError, messageOf } from "../../core/errors.ts";
import { runsOfReview } from "../../formats/review.ts";
import { OWNER_ONLY, writeWhole } from "../../formats/write-whole.ts";
import { imagesOf } from "../../review/handover.ts";
import { archiveOf } from "../../server/review/archive.ts";
import { pageOf } from "../../server/review/page.ts";
import { makeParcel, type Parcel, withoutScreenshots } from "../../server/review/parcel.ts";
import { readReview } from "../../server/review/store.ts";
import { openWorkspace } from "../../server/workspace/index.ts";
import { policyFrom } from "../options.ts";
import { count, note, plain, print } from "../terminal.ts";
import type { ExportOptions } from "./command.ts";
import { ExportInputs } from "./inputs.ts";

function checkOutputs(paths: string[], { html, zip }: ExportOptions): void {
  const outputs = [html, zip].flatMap((path) => (path ? [resolve(path)] : []));
  if (outputs.length === 0) throw new InputError("Say where to write: --html FILE, --zip FILE, or both.");
  const clash = [...paths.map((path) => resolve(path)), ...outputs].find(
    (path, index, all) => outputs.includes(path) && all.indexOf(path) !== index,
  );
  if (clash) throw new InputError(`${clash} would be written over. Give each output a name of its own.`);
}

function write(path: string, content: string | Uint8Array): void {
  try {
    writeWhole(path, content, OWNER_ONLY);
  } catch (error) {
    throw new InputError(`${path} cannot be written (${messageOf(error)}). Choose another place.`);
  }
  print(`Wrote ${plain(path)} (${Math.ceil(Buffer.byteLength(content) / 1024)} KB).`);
}

function describe({ handover: { runs, review, redacted }, images, covered, standIns, ...parcel }: Parcel): void {
  const { findings, presentation } = review;
  const parts = [count(runs.length, "run"), count(images.size, "screenshot"), count(findings.length, "finding")];
  note(`It holds ${parts.join(", ")} and ${count(presentation.moments.length, "moment")}.`);
  if (redacted && standIns.length + covered.length === 0) note("Sluice found no secret in it to replace.");
  else if (redacted)
    note(
      `Replaced ${count(standIns.length, "protected value")} with made-up ones, and covered parts of ${count(covered.length, "screenshot")}.`,
    );
  if (parcel.unchecked)
    note(
      `${count(parcel.unchecked, "short value")} could also be ordinary text, so Sluice replaced only the copies that stand alone or beside a field's name. Check for others.`,
    );
  if (redacted && images.size)
    note(
      "A screenshot may show a secret that Sluice could not read. Look through them before you share the file, or use --no-screenshots.",
    );
  if (parcel.exposed)
    note(
      `warning: It holds ${count(parcel.exposed, "protected value")} in the clear. Leave out --no-redact to swap them.`,
    );
  if (parcel.missing)
    note(`warning: ${count(parcel.missing, "screenshot")} could not be found. Give the run's --workspace.`);
  for (const { run, event, before = "unjudged", after = "unjudged" } of parcel.drift) {
    note(`warning: With its secrets replaced, the What if panel judges ${event} of ${run} as ${after}, not ${before}.`);
  }
}

export async function exportRuns(paths: string[], options: ExportOptions, choseDefense: boolean): Promise<void> {
  checkOutputs(paths, options);
  const workspace = openWorkspace(options.workspace);
  const policy = await policyFrom(options);
  const inputs = new ExportInputs(workspace, { ...options, policy, judgeAgain: choseDefense || policy !== undefined });
  try {
    for (const path of paths) await inputs.add(path);
    const reviewed = paths.length ? [] : runsOfReview(readReview(workspace.dir));
    for (const id of reviewed) {
      if (workspace.runs.find(id)) await inputs.addSaved(id);
      else note(`warning: The run ${id} was deleted, so its findings and slides are left out.`);
    }
  } finally {
    await inputs.close();
  }
  const whole = await makeParcel(workspace, inputs.runs, { redact: options.redact, images: inputs.images });
  const parcel = options.screenshots ? whole : withoutScreenshots(whole, imagesOf(whole.handover.runs));
  if (options.html) write(options.html, await pageOf(parcel));
  if (options.zip) write(options.zip, await archiveOf(parcel));
  describe(parcel);
}
