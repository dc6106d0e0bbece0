import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { basename, join } from "node:path";
import pLimit from "p-limit";
import type { Bbox, Worker } from "tesseract.js";
import { z } from "zod";
import { Box } from "../../core/log/geometry.ts";
import type { Ink } from "../pixels/ink.ts";
import { languageFile } from "./languages.ts";

export const Word = z.object({ text: z.string(), box: Box, confidence: z.number() });
export type Word = z.infer<typeof Word>;

/** Tesseract's page segmentation modes. */
const MODES = { screen: "11", line: "7" } as const;

/** Each worker holds about 150 MB. */
export const WORKERS = Math.min(4, availableParallelism());
const PATIENCE_MS = 300_000;
const MARGIN = 16;

export interface OcrEngine {
  /** The words in `ink`, in Tesseract's order, with boxes in its pixels. */
  recognise(ink: Ink, mode: keyof typeof MODES, languages: string[]): Promise<Word[]>;
  close(): Promise<void>;
}

/** A pool of Tesseract workers, which start when they are first needed. */
export function createOcrEngine(): OcrEngine {
  const limit = pLimit(WORKERS);
  const idle: { languages: string; worker: Worker }[] = [];
  const jobs = new Set<Promise<unknown>>();
  let closed = false;

  async function take(languages: string[]): Promise<Worker> {
    const index = idle.findIndex((entry) => entry.languages === languages.join("+"));
    const [ready] = index < 0 ? [] : idle.splice(index, 1);
    if (ready) return ready.worker;
    await idle.shift()?.worker.terminate();
    return startWorker(languages);
  }

  async function recognise(ink: Ink, mode: keyof typeof MODES, languages: string[]): Promise<Word[]> {
    if (closed) throw new Error("the OCR engine was closed");
    const worker = await take(languages);
    try {
      const words = await inTime(readWords(worker, ink, mode));
      idle.push({ languages: languages.join("+"), worker });
      return words;
    } catch (error) {
      await worker.terminate();
      throw error;
    }
  }

  return {
    recognise(...job) {
      const running = limit(recognise, ...job).finally(() => jobs.delete(running));
      jobs.add(running);
      return running;
    },
    async close() {
      closed = true;
      await Promise.allSettled(jobs);
      await Promise.all(idle.splice(0).map(({ worker }) => worker.terminate()));
    },
  };
}

async function startWorker(languages: string[]): Promise<Worker> {
  const { createWorker, OEM } = await import("tesseract.js");
  // tesseract.js loads all languages from one folder, and each is installed in its own.
  const langPath = await mkdtemp(join(tmpdir(), "sluice-ocr-"));
  try {
    await Promise.all(languages.map(languageFile).map((file) => copyFile(file, join(langPath, basename(file)))));
    // When a language fails to load, `createWorker` never settles and only the handler hears of it.
    return await inTime(
      new Promise<Worker>((resolve, reject) => {
        const options = { langPath, cacheMethod: "none", errorHandler: reject };
        createWorker(languages, OEM.LSTM_ONLY, options, "debug_file /dev/null").then(resolve, reject);
      }),
    );
  } finally {
    await rm(langPath, { recursive: true, force: true });
  }
}

async function readWords(worker: Worker, ink: Ink, mode: keyof typeof MODES): Promise<Word[]> {
  const settings: Record<string, string> = {
    tessedit_pageseg_mode: MODES[mode],
    user_defined_dpi: "192",
    // Ink is always dark on light, so a second try at each doubtful word, inverted, would be wasted.
    tessedit_do_invert: "0",
  };
  await worker.setParameters(settings);
  const { data } = await worker.recognize(portableGreymap(ink), {}, { text: false, blocks: true });
  return (data.blocks ?? [])
    .flatMap((block) => block.paragraphs)
    .flatMap((paragraph) => paragraph.lines)
    .flatMap((line) => line.words)
    .map(({ text, bbox, confidence }) => ({ text: text.trim(), box: boxOf(bbox), confidence: Math.round(confidence) }))
    .filter(({ text }) => text);
}

const boxOf = ({ x0, y0, x1, y1 }: Bbox): Box => [x0 - MARGIN, y0 - MARGIN, x1 - x0, y1 - y0];

/** Dark on white with a margin, in the one format that costs nothing to write or read. */
function portableGreymap({ data, width, height }: Ink): Buffer {
  const stride = width + 2 * MARGIN;
  const pixels = Buffer.alloc(stride * (height + 2 * MARGIN), 255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels[(y + MARGIN) * stride + x + MARGIN] = 255 - (data[y * width + x] ?? 0);
  }
  return Buffer.concat([Buffer.from(`P5\n${stride} ${height + 2 * MARGIN}\n255\n`), pixels]);
}

/** A worker that dies says nothing, and a run must not wait for it for ever. */
function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error("the OCR engine did not answer")), PATIENCE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
