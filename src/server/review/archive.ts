import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../core/errors.ts";
import { loadImage } from "../../evidence/image.ts";
import { uniqueName } from "../../formats/authoring.ts";
import { decodeText } from "../../formats/json.ts";
import { parseReview, REVIEW_FILE, type Review, serializeReview } from "../../formats/review.ts";
import type { Run } from "../../formats/run.ts";
import { parseRun, serializeRun } from "../../formats/run-file.ts";
import { isRunId, newRunId, RUN_SUFFIX } from "../../formats/store/layout.ts";
import { packZip, unpackZip, type ZipFiles } from "../../formats/zip.ts";
import { imagesOf } from "../../review/handover.ts";
import type { Workspace } from "../workspace/index.ts";
import type { Parcel } from "./parcel.ts";
import { changeReview, readReview } from "./store.ts";

/** A zip that is laid out like a workspace. */
export async function archiveOf({ handover: { runs, review }, images }: Parcel): Promise<Uint8Array<ArrayBuffer>> {
  const encoder = new TextEncoder();
  const files: ZipFiles = new Map([[REVIEW_FILE, encoder.encode(serializeReview(review))]]);
  for (const [index, run] of runs.entries()) {
    const name = isRunId(run.header.id) ? run.header.id : `run-${index + 1}`;
    files.set(`runs/${name}${RUN_SUFFIX}`, encoder.encode(serializeRun(run)));
  }
  for (const [hash, bytes] of images) {
    const { mediaType } = await loadImage(bytes);
    files.set(`images/${hash}.${posix.basename(mediaType)}`, bytes);
  }
  return packZip(files);
}

/** Reads and checks the whole zip, which may have been unpacked and packed again inside a folder. */
async function openArchive(bytes: Uint8Array, what: string) {
  const files = [...unpackZip(bytes, what)];
  const [name, content] = files.find(([path]) => posix.basename(path) === REVIEW_FILE) ?? [];
  if (!content) throw new InputError(`${what} has no ${REVIEW_FILE}. Make one with \`sluice export --zip\`.`);
  const review = parseReview(decodeText(content), `${what}: ${name}`);
  const inFolder = (folder: string) => files.filter(([path]) => posix.basename(posix.dirname(path)) === folder);
  const runs = inFolder("runs").map(([path, text]) => parseRun(decodeText(text), `${what}: ${path}`));
  const images = new Map<string, Uint8Array>();
  for (const [path, picture] of inFolder("images")) {
    const image = await loadImage(picture, `${what}: ${path}`);
    if (image.hash !== posix.parse(path).name) throw new InputError(`${what}: ${path} was changed. Export it again.`);
    images.set(image.hash, image.bytes);
  }
  return { review, runs, images };
}

const substanceOf = ({ events, policy, decisions }: Run): unknown =>
  JSON.parse(JSON.stringify({ events, policy, decisions }));

/** The id under which a run is here already, or else a free one. Another run with its id is never written over. */
function placeFor({ runs }: Workspace, run: Run): { id: string; isNew: boolean } {
  const isOther = (id: string) =>
    runs.find(id) !== undefined && !isDeepStrictEqual(substanceOf(runs.read(id)), substanceOf(run));
  const id = uniqueName(isRunId(run.header.id) ? run.header.id : newRunId(), isOther);
  return { id, isNew: runs.find(id) === undefined };
}

/** Ours, and then those of theirs that we do not have. One that differs from ours is kept beside it. */
function merged<T extends { id: string }>(ours: T[], theirs: T[]): T[] {
  const isKnown = (item: T) => ours.some((own) => isDeepStrictEqual(own, { ...item, id: own.id }));
  const withFreeId = (item: T) => ({ ...item, id: uniqueName(item.id, (id) => ours.some((own) => own.id === id)) });
  return [...ours, ...theirs.filter((item) => !isKnown(item)).map(withFreeId)];
}

function mergeReviews(ours: Review, theirs: Review, ids: Map<string, string>): Review {
  const placed = <T extends { run: string }>(items: T[]) =>
    items.map((item) => ({ ...item, run: ids.get(item.run) ?? item.run }));
  return {
    ...ours,
    findings: merged(ours.findings, placed(theirs.findings)),
    presentation: {
      title: ours.presentation.title || theirs.presentation.title,
      moments: merged(ours.presentation.moments, placed(theirs.presentation.moments)),
    },
  };
}

/** Adds a zip's runs, findings and moments to a workspace, and counts those that were new. */
export async function importArchive(workspace: Workspace, bytes: Uint8Array, what: string) {
  const { review, runs, images } = await openArchive(bytes, what);
  const before = readReview(workspace.dir);
  const ids = new Map<string, string>();
  let added = 0;
  for (const run of runs) {
    const { id, isNew } = placeFor(workspace, run);
    ids.set(run.header.id, id);
    if (!isNew) continue;
    const own = new Set(imagesOf([run]));
    workspace.runs.save(
      { ...run, header: { ...run.header, id } },
      new Map([...images].filter(([hash]) => own.has(hash))),
    );
    added++;
  }
  const after = await changeReview(workspace.dir, (ours) => mergeReviews(ours, review, ids));
  return {
    runs: added,
    findings: after.findings.length - before.findings.length,
    moments: after.presentation.moments.length - before.presentation.moments.length,
  };
}
