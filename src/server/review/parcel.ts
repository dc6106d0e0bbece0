import { InputError } from "../../core/errors.ts";
import type { Box } from "../../core/log/geometry.ts";
import { readBytes } from "../../formats/files.ts";
import type { Review } from "../../formats/review.ts";
import type { Run } from "../../formats/run.ts";
import { type Handover, imagesOf } from "../../review/handover.ts";
import { withoutPictures } from "../../review/left-out.ts";
import { draftMoments } from "../../review/moments.ts";
import { chaptersOf, protectedValuesOf } from "../../review/redact/protected.ts";
import { type Redaction, redact } from "../../review/redact/redact.ts";
import type { Workspace } from "../workspace/index.ts";
import { withoutMachine } from "./machine.ts";
import { covered } from "./pictures.ts";
import { readReview } from "./store.ts";

/** Everything that an export writes, ready to be packed as a page or a zip. */
export interface Parcel {
  handover: Handover;
  images: Map<string, Uint8Array>;
  /** The hashes of the screenshots that were painted over. */
  covered: string[];
  /** The hash that each screenshot of the workspace has here, if redaction named it anew. */
  renamed: Map<string, string>;
  /** How many screenshots the runs name that could not be found. */
  missing: number;
  standIns: Redaction["standIns"];
  unchecked: Redaction["unchecked"];
  /** How many protected values leave as they are. */
  exposed: number;
  drift: Redaction["drift"];
}

export interface ParcelOptions {
  redact: boolean;
  /** Screenshots that are not in the workspace, by hash. */
  images?: ReadonlyMap<string, Uint8Array>;
}

/** The part of the review that is about these runs. If none of them is presented, their moments are drafted. */
function reviewOf(runs: Run[], { format, findings, presentation }: Review): Review {
  const isIncluded = ({ run }: { run: string }) => runs.some(({ header }) => header.id === run);
  const moments = presentation.moments.filter(isIncluded);
  return {
    format,
    findings: findings.filter(isIncluded),
    presentation: moments.length ? { ...presentation, moments } : { title: "", moments: runs.flatMap(draftMoments) },
  };
}

const withImages = (runs: Run[], imageFor: (hash: string) => string | undefined): Run[] =>
  runs.map((run) => ({
    ...run,
    events: run.events.map((event) =>
      event.screen?.image ? { ...event, screen: { ...event.screen, image: imageFor(event.screen.image) } } : event,
    ),
  }));

/** Repaints every screenshot, and names it anew: the old hash would let a reader test guesses at what is covered. */
async function repaint(runs: Run[], originals: Map<string, Uint8Array>, covers: Map<string, Box[]>) {
  const widths = new Map(runs.flatMap(({ events }) => events.map(({ screen }) => [screen?.image, screen?.width])));
  const names = new Map<string, string>();
  const images = new Map<string, Uint8Array>();
  for (const [hash, bytes] of originals) {
    const image = await covered(bytes, covers.get(hash) ?? [], widths.get(hash) || 1);
    names.set(hash, image.hash);
    images.set(image.hash, image.bytes);
  }
  const painted = new Set([...covers.keys()].flatMap((hash) => names.get(hash) ?? []));
  return { runs: withImages(runs, (hash) => names.get(hash)), images, covered: [...painted], renamed: names };
}

export async function makeParcel(workspace: Workspace, runs: Run[], options: ParcelOptions): Promise<Parcel> {
  if (runs.length === 0)
    throw new InputError("There is nothing to export. Name a run, or add findings or moments first.");
  const review = reviewOf(runs, readReview(workspace.dir));
  const handover = withoutMachine({ runs, review, redacted: false }, workspace.dir);
  const images = new Map<string, Uint8Array>();
  for (const hash of imagesOf(runs)) {
    const stored = workspace.runs.image(hash);
    const bytes = options.images?.get(hash) ?? (stored && readBytes(stored.path));
    if (bytes) images.set(hash, bytes);
  }
  const missing = imagesOf(runs).length - images.size;
  if (!options.redact) {
    const exposed = new Set(
      chaptersOf(handover)
        .flatMap(protectedValuesOf)
        .map(({ value }) => value),
    ).size;
    return {
      handover,
      images,
      missing,
      exposed,
      covered: [],
      renamed: new Map(),
      standIns: [],
      unchecked: 0,
      drift: [],
    };
  }
  const { handover: swapped, covers, ...report } = redact(handover);
  const { runs: repainted, ...pictures } = await repaint(swapped.runs, images, covers);
  return { handover: { ...swapped, runs: repainted }, ...pictures, missing, exposed: 0, ...report };
}

/** Leaves out these screenshots, their hashes, and the text that OCR read from them. */
export function withoutScreenshots(parcel: Parcel, hashes: Iterable<string>): Parcel {
  const omitted = new Set(hashes);
  const runs = parcel.handover.runs.map((run) => withoutPictures(run, omitted));
  return {
    ...parcel,
    handover: { ...parcel.handover, runs },
    images: new Map([...parcel.images].filter(([hash]) => !omitted.has(hash))),
    covered: parcel.covered.filter((hash) => !omitted.has(hash)),
  };
}
