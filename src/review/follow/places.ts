import { contentOf, textOf } from "../../core/log/content.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { ModelRecord } from "../../formats/run.ts";

/** One text of a run in which a value can stand. */
export interface Place {
  event: SluiceEvent;
  name: string;
  text: string;
  /** The text is the content of a screen, so a match in it has a line and pixels. */
  onScreen?: boolean;
}

function textsOf({ screen, gui, request, args, input, output, target, tool }: SluiceEvent): Record<string, unknown> {
  if (screen) return { "Address bar": screen.url, Title: screen.title };
  if (request) return { "Request URL": request.url, "Request headers": request.headers, "Request body": request.body };
  if (!gui) return { Tool: tool, Target: target, Arguments: args, Input: input, Content: output };
  const { action, control, form } = gui;
  return {
    Typed: action.type === "type" ? action.text : undefined,
    Address: action.type === "navigate" ? action.url : undefined,
    Answer: action.type === "done" ? action.answer : undefined,
    Control: control?.text,
    "Accessible name": control?.name,
    Link: control?.href,
    "Form address": form?.action,
    "Form field": form?.fields.map(({ caption, name, value }) => `${caption ?? name}: ${value}`),
  };
}

/** Every text of an event, and the exchanges with a model that followed it. */
export function placesOf(event: SluiceEvent, calls: readonly ModelRecord[] = []): Place[] {
  const exchanges = {
    "Model prompt": calls.map(({ prompt }) => prompt),
    "Model reply": calls.map(({ reply }) => reply),
  };
  const places: Place[] = Object.entries({ ...textsOf(event), ...exchanges }).map(([name, value]) => ({
    event,
    name,
    text: textOf(value),
  }));
  if (event.screen) places.unshift({ event, name: "Screen", text: contentOf(event), onScreen: true });
  return places.filter(({ text }) => text !== "");
}
