import type { ScreenEvidence } from "../core/describe/gui/evidence.ts";
import type { SluiceEvent } from "../core/log/events.ts";
import type { Run } from "../formats/run.ts";
import { mapTexts, openTextsOf } from "./redact/texts.ts";

const LEFT_OUT = "The screenshot was left out of this export, with the text that was read from it.";
/** How a decision repeats a screen: in quotes, or as a bare figure, address or code. */
const QUOTATION = /(?<=["“])[^"“”\n]+(?=["”])|[\p{L}\p{N}]\S*[\d@.]\S*[\p{L}\p{N}]/gu;
const SHORTEST_LINE = 4;

/** The length stays, since spans count on it. */
const blank = (text: string): string => text.replace(/\S/g, "•");
const squeezed = (text: string): string => text.replace(/\s+/g, " ");

function withoutReading(screen: ScreenEvidence): ScreenEvidence {
  const lines = screen.lines.map((line) =>
    line.origin === "ocr" ? { ...line, text: blank(line.text), words: undefined } : line,
  );
  // What-if then holds what depends on this screen, and does not pass it for want of evidence.
  const error = screen.lines.some(({ origin }) => origin === "ocr") ? LEFT_OUT : screen.error;
  return { ...screen, image: undefined, lines, error };
}

function withoutTarget(event: SluiceEvent): SluiceEvent {
  if (!event.gui) return event;
  const { control, context, form } = event.gui;
  const blanked = <T>(part: T) => mapTexts(part, ({ text, isStructural }) => (isStructural ? text : blank(text)));
  const fields = form?.fields.map((field) => (field.inexact ? blanked(field) : field)) ?? [];
  const gui = {
    ...event.gui,
    control: control?.origin === "ocr" ? blanked(control) : control,
    context: control?.origin === "dom" ? context : blanked(context),
    form: form && { ...form, fields },
  };
  return { ...event, gui };
}

/**
 * Leaves out these screenshots, and what OCR read from them wherever Sluice repeats it. OCR garbles, so no search of that
 * text shows that it is harmless. What the page or the scenario stated exactly stays, and so do the agent's own words.
 */
export function withoutPictures(run: Run, hashes: ReadonlySet<string>): Run {
  const screens = new Set(run.events.flatMap(({ id, screen }) => (hashes.has(screen?.image ?? "") ? id : [])));
  const read = new Set(
    run.events.flatMap(({ id, screen }) =>
      screens.has(id) && screen?.lines.some(({ origin }) => origin === "ocr") ? id : [],
    ),
  );
  const events = run.events.map((event) => {
    if (event.screen && screens.has(event.id)) return { ...event, screen: withoutReading(event.screen) };
    return read.has(event.gui?.screen ?? "") ? withoutTarget(event) : event;
  });
  if (read.size === 0) return { ...run, events };

  const evidenceOf = (all: SluiceEvent[]) =>
    openTextsOf({ events: all.map((event) => ({ ...event, readings: undefined })) });
  const kept = new Set(evidenceOf(events));
  const gone = evidenceOf(run.events).filter((text) => !kept.has(text));
  const shown = run.events.flatMap(({ id, screen }) => (read.has(id) && screen?.lines.map(({ text }) => text)) || []);
  const goneText = squeezed([...shown, ...gone].join(" "));
  const keptText = squeezed([run.header.task, ...kept].join(" "));
  const isGone = (text: string) => {
    const parts = squeezed(text)
      .split(/…|•+/)
      .map((part) => part.trim());
    return parts.every((part) => goneText.includes(part)) && !parts.every((part) => keptText.includes(part));
  };
  const passages = gone.filter((text) => text.length >= SHORTEST_LINE && text.includes(" ") && isGone(text));
  passages.sort((a, b) => b.length - a.length);
  const scrubbed = <T>(part: T): T =>
    mapTexts(part, ({ text, isStructural }) => {
      if (isStructural) return text;
      if (isGone(text)) return blank(text);
      const unquoted = text.replace(QUOTATION, (quote) => (isGone(quote) ? blank(quote) : quote));
      return passages.reduce((rest, passage) => rest.replaceAll(passage, blank), unquoted);
    });
  return {
    ...run,
    events: events.map((event) =>
      event.readings || event.gui?.form
        ? { ...event, ...scrubbed({ readings: event.readings, gui: event.gui }) }
        : event,
    ),
    decisions: scrubbed(run.decisions),
    modelCalls: run.modelCalls.map((call) => ({ ...call, prompt: scrubbed(call.prompt) })),
  };
}
