import { readBytes, readText } from "../formats/files.ts";
import { parseRun } from "../formats/run-file.ts";
import { findImage } from "../formats/store/images.ts";
import { layoutOf } from "../formats/store/layout.ts";
import { saveRun } from "../formats/store/run-log.ts";

/** Copies a run and its screenshots from one workspace to another. */
export function copyRun(from: string, to: string, id: string): void {
  const run = parseRun(readText(layoutOf(from).run(id), `The run ${id}`));
  const images = run.events.flatMap(({ screen }) => {
    const image = screen?.image && findImage(from, screen.image);
    return screen?.image && image ? [[screen.image, readBytes(image.path)] as const] : [];
  });
  saveRun(to, run, new Map(images));
}
