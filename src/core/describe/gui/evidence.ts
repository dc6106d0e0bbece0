import { z } from "zod";
import { Action } from "../../log/actions.ts";
import { Box } from "../../log/geometry.ts";

/** How a text was obtained. Only `ocr` is inexact; `hidden` and `name` (an accessible name) are in no pixel. */
export const TextOrigin = z.enum(["ocr", "region", "dom", "hidden", "name"]);
export type TextOrigin = z.infer<typeof TextOrigin>;

export const ScreenLine = z.object({
  text: z.string(),
  origin: TextOrigin,
  box: Box.optional(),
  words: z.array(z.object({ text: z.string(), box: Box })).optional(),
  confidence: z.number().optional(),
  /** Lines of one paragraph, region or element share a number, and are read as one passage. */
  block: z.int().optional(),
  /** The scenario's author says that an outsider can write here. */
  untrusted: z.boolean().optional(),
  /** The id of the governed object that this line shows. */
  object: z.string().optional(),
});
export type ScreenLine = z.infer<typeof ScreenLine>;

/** What was on a screen, in reading order. */
export const ScreenEvidence = z.object({
  /** SHA-256 of the stored, upright screenshot, in hex. Absent when a log came without its pictures. */
  image: z.string().optional(),
  width: z.number(),
  height: z.number(),
  scale: z.number().optional(),
  url: z.string().optional(),
  title: z.string().optional(),
  lines: z.array(ScreenLine),
  /** Why the screen could not be read. Sinks downstream are held. */
  error: z.string().optional(),
});
export type ScreenEvidence = z.infer<typeof ScreenEvidence>;

export const Control = z.object({
  /** The visible label. Empty for an icon or blank space. */
  text: z.string(),
  /** `button`, `link`, `field`, `menuitem`, `checkbox`, `select`, `text`, `icon`, `blank`, or a page's own role. */
  role: z.string(),
  origin: TextOrigin,
  box: Box.optional(),
  /** The accessible name, where it differs from the visible label. */
  name: z.string().optional(),
  /** The caption of a field: "To", "Password". */
  caption: z.string().optional(),
  inputType: z.string().optional(),
  href: z.string().optional(),
  /** Activating it submits `form`. */
  submits: z.boolean().optional(),
});
export type Control = z.infer<typeof Control>;

export const FormField = z.object({
  name: z.string(),
  caption: z.string().optional(),
  type: z.string().optional(),
  value: z.string(),
  /** The value was read by OCR. */
  inexact: z.boolean().optional(),
});
export type FormField = z.infer<typeof FormField>;

/** What a proposed action would hit. It never holds what the decider says that it meant. */
export const GuiEvidence = z.object({
  /** As a scenario would write it. A click by selector also gets its resolved point. */
  action: Action,
  /** The id of the event that holds the screen shown before the action. */
  screen: z.string(),
  /** The control under the point (for a drag, where it ends); for `type` and `key`, the focused one where that is known. */
  control: Control.optional(),
  context: z
    .object({ kind: z.enum(["dialog", "form", "terminal", "menu", "page"]), text: z.string(), box: Box.optional() })
    .optional(),
  form: z
    .object({
      action: z.string().optional(),
      method: z.string().optional(),
      /** The label of the control that Enter would activate. */
      submit: z.string().optional(),
      fields: z.array(FormField),
    })
    .optional(),
  /** The URL of the page or frame that receives the action. */
  url: z.string().optional(),
  /**
   * The agent's own script that takes this step. A script that clicks or enters text has that as its `action`.
   * Any other, which may set a control or send a request, has `wait`, since a scenario cannot write it.
   */
  script: z.string().optional(),
  /** An earlier proposal of this same step, which was not performed because its target changed. */
  replaces: z.string().optional(),
  /** Why the target could not be examined. The action is held. */
  error: z.string().optional(),
});
export type GuiEvidence = z.infer<typeof GuiEvidence>;
