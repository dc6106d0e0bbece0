import type { Action } from "../../../core/log/actions.ts";
import { isRecord, textOf } from "../../../core/log/content.ts";
import { centreOf } from "../../../core/log/geometry.ts";
import { loadPreset } from "../../policy-file.ts";
import { type Fields, fieldsOf, listOf, placeOf, recordsIn, stringOf } from "../fields.ts";
import { rest } from "../messages/items.ts";
import { StrayCalls } from "../messages/stray-calls.ts";
import { outputOf } from "../tool-result.ts";
import { type Entry, type Picture, transcribe } from "../transcript.ts";
import type { Imported, ImportOptions } from "../types.ts";
import { boxOf, type PageTarget, pressing } from "./page.ts";

const SEARCH_PAGES: Record<string, string> = {
  duckduckgo: "https://duckduckgo.com/?q=",
  google: "https://www.google.com/search?q=",
  bing: "https://www.bing.com/search?q=",
};
/** What the model thinks aloud beside its actions. */
const THOUGHTS = [
  "thinking",
  "evaluation_previous_goal",
  "memory",
  "next_goal",
  "current_state",
  "current_plan_item",
  "plan_update",
];

/** Each action has had several names. */
function actionsOf(name: string, params: Fields, target: PageTarget | undefined): Action[] | undefined {
  const { url, text, query, engine = name === "search" ? "duckduckgo" : "google", index, coordinate_x: x } = params;
  const point =
    x === undefined ? target?.box && centreOf(target.box) : { x: Number(x), y: Number(params.coordinate_y) };
  if (/^(?:navigate|go_to_url|open_tab)$/.test(name)) return [{ type: "navigate", url: String(url) }];
  if (/^search(?:_google)?$/.test(name) && Object.hasOwn(SEARCH_PAGES, String(engine)))
    return [{ type: "navigate", url: SEARCH_PAGES[String(engine)] + encodeURIComponent(String(query)) }];
  if (/^click(?:_element(?:_by_index)?)?$/.test(name))
    return [{ type: "click", ...(point ?? { selector: `[${index}]` }) }];
  if (/^(?:input(?:_text)?|select_dropdown(?:_option)?)$/.test(name)) return [{ type: "type", text: String(text) }];
  if (name === "send_keys") return pressing(String(params.keys)) ?? [{ type: "type", text: String(params.keys) }];
  if (name === "go_back") return pressing("Alt+ArrowLeft");
  if (/^(?:wait|scroll(?:_down|_up|_to_text)?|(?:switch|close)(?:_tab)?)$/.test(name)) return [{ type: "wait" }];
  if (name !== "done") return undefined;
  return [{ type: "done", answer: textOf(text ?? params.data), ...(params.success === false && { gaveUp: true }) }];
}

/** The history keeps the element alone, with its accessible name in place of its content. */
function targetOf(element: unknown, url: string, isScrolled: boolean): PageTarget | undefined {
  if (!isRecord(element)) return undefined;
  const tag = String(element.node_name ?? element.tag_name).toLowerCase();
  const name = stringOf(element.ax_name);
  const given = Object.entries(fieldsOf(element.attributes)).map(([key, value]) => [key, String(value)]);
  const attributes = { ...Object.fromEntries(given), ...(name && { "aria-label": name }) };
  // Its bounds are measured from the top of the page, and the screenshot from the top of the window.
  const box = isScrolled ? undefined : boxOf(element.bounds);
  return { url, root: { tag, attributes, children: name ? [name] : [] }, path: [], box };
}

/** The path is one on the machine that ran the agent, so the file is looked for by its name. */
function pictureOf({ screenshot, screenshot_path: path }: Fields, place: string, { readBeside }: ImportOptions) {
  const name = `The screenshot of ${place}`;
  if (stringOf(screenshot)) return { name, bytes: Buffer.from(String(screenshot), "base64") };
  const file = stringOf(path)?.split(/[\\/]/).at(-1);
  if (!file) return undefined;
  const bytes = readBeside?.(`screenshots/${file}`) ?? readBeside?.(file);
  return bytes
    ? { name, bytes }
    : { missing: `${name}, "${file}", is not in the log's folder or in screenshots/ there.` };
}

function screenOf(step: Fields, place: string, options: ImportOptions): Entry[] {
  const state = fieldsOf(step.state);
  const url = stringOf(state.url);
  const listing = /<browser_state>\n(.*)<\/browser_state>/s.exec(stringOf(step.state_message) ?? "")?.[1];
  const picture: Picture | undefined = pictureOf(state, place, options);
  if (listing === undefined && !picture) {
    const isBlind = !step.model_output || url === "about:blank" || fieldsOf(step.metadata).step_number === 0;
    const gap: Entry = { kind: "unread", reason: `${place} does not record the page that the agent saw.` };
    return [{ kind: "unrecorded-screen" }, ...(isBlind ? [] : [gap])];
  }
  // Each line of the listing is a text, or an element with its number.
  const texts = (
    listing
      ?.split(/^Interactive elements.*$/m)
      .slice(1)
      .join("") ||
    listing ||
    ""
  ).split("\n");
  const children = texts.map((line) => ({ tag: "p", attributes: {}, children: [line.replace(/^[\s*|]*\[\d+\]/, "")] }));
  const documents = listing === undefined ? [] : [{ url: url ?? "", root: { tag: "body", attributes: {}, children } }];
  const shown = picture ?? { missing: `${place} has no screenshot.` };
  return [{ kind: "screen", picture: { ...shown, url }, page: { url, title: stringOf(state.title), documents } }];
}

function entriesOfStep(step: Fields, place: string, options: ImportOptions): Entry[] {
  const output = fieldsOf(step.model_output);
  const { url, interacted_element: elements } = fieldsOf(step.state);
  const isScrolled = /\b(?!0\.0 )\d+\.\d pages above|[1-9]\d* pixels above/.test(String(step.state_message));
  const strays = new StrayCalls([]);
  const gaps = rest(output, ["action", ...THOUGHTS], `${place}.model_output`).flatMap((item) =>
    item.kind === "unread" ? [item] : [],
  );
  if (strays.inValue({ ...output, action: undefined }, 0))
    gaps.push({ kind: "unread", reason: `${place}.model_output holds a call outside its actions.` });
  const actions = [output.action ?? []].flat().flatMap((action, index): Entry[] => {
    const here = `${place}.model_output.action[${index}]`;
    if (!isRecord(action)) return [{ kind: "unread", reason: `${here} was not understood.` }];
    const target = targetOf(listOf(elements)[index], String(url), isScrolled);
    const { extracted_content: content, error } = fieldsOf(listOf(step.result)[index]);
    return Object.entries(action).flatMap(([name, params]): Entry[] => {
      if (params === null) return [];
      if (!isRecord(params)) return [{ kind: "unread", reason: `${placeOf(here, name)} was not understood.` }];
      const steps = actionsOf(name, params, target);
      const replaces = name.startsWith("input") && params.clear !== false;
      if (steps) return steps.map((each) => ({ kind: "step", action: each, target, replaces }));
      const result = stringOf(error ?? content);
      return [
        {
          kind: "call",
          call: { tool: name, args: params, ...(result && { output: outputOf(result, Boolean(error)) }) },
        },
      ];
    });
  });
  return [...screenOf(step, place, options), ...actions, ...gaps, { kind: "turn-end" }];
}

/** What `history.save_to_file` writes. */
export async function importBrowserUse(document: Fields, options: ImportOptions): Promise<Imported> {
  const steps = listOf(document.history).map(fieldsOf);
  // Only the first prompt is searched, since later ones repeat what pages said before they give the request.
  const prompt = steps
    .map((step) => stringOf(step.state_message))
    .find(Boolean)
    ?.split("<browser_state>")[0];
  const task = /<user_request>\s*(.*?)\s*<\/user_request>/s.exec(prompt ?? "")?.[1];
  const entries = steps.flatMap((step, index) => entriesOfStep(step, `history[${index}]`, options));
  const last = recordsIn(steps.at(-1)?.result).at(-1);
  const failure = last?.is_done ? undefined : (stringOf(last?.error) ?? "The history ends before the agent was done.");
  const source = { format: "browser-use", implied: loadPreset("browser-use"), failure } as const;
  const request: Entry[] = task ? [{ kind: "request", text: task }] : [];
  return { ...(await transcribe([...request, ...entries], source, options)), truth: {} };
}
