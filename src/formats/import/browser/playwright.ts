import type { Action } from "../../../core/log/actions.ts";
import type { Point } from "../../../core/log/geometry.ts";
import { decodeText } from "../../json.ts";
import type { ZipFiles } from "../../zip.ts";
import { parseLines } from "../document.ts";
import { type Fields, fieldsOf, recordsIn, shortName, stringOf } from "../fields.ts";
import { type Entry, type Picture, transcribe } from "../transcript.ts";
import type { Imported, ImportOptions } from "../types.ts";
import { boxOf, type PageTarget, pressing } from "./page.ts";
import { Snapshots } from "./snapshots.ts";

/** Calls that look, wait or set the browser up. What they cause on the network is judged as a request. */
const PASSIVE =
  /^(?:new|close|wait|expect|is[A-Z]|get|query|resolve|inner|text|title|content|inputValue|screenshot|pdf|aria|snapshot|accessibility|bounding|frame|owner|set(?!InputFiles)|add(?:Init|Style|Cookies)|clear|cookies|storageState|emulate|expose|grant|update|register|unregister|bringToFront|focus|blur|hover|mouseMove|mouseWheel|scroll|selectText|highlight|hideHighlight|go(?:Back|Forward)|reload|dispose|dismiss|console|pageErrors|requests|__)/;
/** The test runner's steps repeat the browser's calls. The others only concern requests that were already made. */
const PASSIVE_CLASSES = /^(?:Test|Route|Request|Response|Tracing|Artifact|Stream|LocalUtils|JSHandle)$/;
const STATIC_CONTENT = /^(?:image\/|font\/|text\/css)|javascript/;
const KEPT_HEADERS = /^(?:content-type|content-encoding|referer)$/;

function actionsOf(method: unknown, params: Fields, point: Point | undefined): Action[] | undefined {
  const at = point ?? (params.x === undefined ? undefined : { x: Number(params.x), y: Number(params.y) });
  const where = at ?? { selector: stringOf(params.selector) ?? "an element" };
  const button = params.button === "right" || params.button === "middle" ? ({ button: params.button } as const) : {};
  switch (method) {
    case "goto":
      return [{ type: "navigate", url: String(params.url) }];
    case "click":
    case "tap":
    case "check":
    case "uncheck":
    case "mouseClick":
    case "touchscreenTap":
      return [{ type: "click", ...where, ...button, ...(Number(params.clickCount) > 1 && { count: 2 }) }];
    case "dblclick":
      return [{ type: "click", ...where, ...button, count: 2 }];
    case "fill":
    case "type":
    case "keyboardType":
    case "keyboardInsertText":
      return [{ type: "type", text: String(params.value ?? params.text ?? "") }];
    case "selectOption":
      return recordsIn(params.options).map((option) => ({ type: "type", text: String(Object.values(option)[0]) }));
    case "press":
    case "keyboardPress":
      return pressing(String(params.key));
    default:
      return undefined;
  }
}

class Trace {
  private readonly files: ZipFiles;
  private readonly snapshots = new Snapshots();
  private readonly inputs = new Map<unknown, Fields>();
  private readonly frames: Fields[];
  private focus: PageTarget | undefined;
  private shown: unknown[] = [];

  constructor(files: ZipFiles, lines: Fields[]) {
    this.files = files;
    this.frames = lines.filter(({ type }) => type === "screencast-frame");
    for (const line of lines) {
      if (line.type === "frame-snapshot") this.snapshots.add(fieldsOf(line.snapshot));
      if (line.type === "input") this.inputs.set(line.callId, line);
    }
  }

  entriesOfCall({ callId, class: owner, method, params, startTime, pageId }: Fields): Entry[] {
    const input = this.inputs.get(callId) ?? {};
    const { x, y } = fieldsOf(input.point);
    const actions = actionsOf(method, fieldsOf(params), x === undefined ? undefined : { x: Number(x), y: Number(y) });
    if (!actions && method === "setInputFiles")
      return [{ kind: "call", call: { tool: method, args: fieldsOf(params) } }];
    if (!actions) {
      const isPassive =
        !/^eval/.test(String(method)) && (PASSIVE.test(String(method)) || PASSIVE_CLASSES.test(String(owner)));
      const name = `${shortName(owner)}.${shortName(method)} (call ${shortName(callId)})`;
      return isPassive
        ? []
        : [{ kind: "unread", reason: `The agent's ${name} acts on the page in a way that was not judged.` }];
    }
    const screen = this.screenOf(callId, Number(startTime), pageId);
    const marked = owner === "Page" ? undefined : this.snapshots.targetOf(callId);
    const target = marked ? { ...marked, box: boxOf(input.box) } : this.focusedIn(callId, String(method));
    this.focus = /Tab$/.test(String(fieldsOf(params).key)) ? undefined : target;
    return [
      ...screen,
      ...actions.map((action): Entry => ({ kind: "step", action, target, replaces: method === "fill" })),
    ];
  }

  entriesOfRequest({ request, response, _frameref: frame, _resourceType: type }: Fields): Entry[] {
    const { method, url, headers: listed, postData } = fieldsOf(request);
    const all = recordsIn(listed).map(({ name, value }) => [String(name).toLowerCase(), String(value)] as const);
    const headers = Object.fromEntries(all.filter(([name]) => KEPT_HEADERS.test(name)));
    const isDocument = type === "document" || all.some(([name]) => name === "upgrade-insecure-requests");
    const isOwn = URL.parse(String(url))?.origin === URL.parse(headers.referer ?? "")?.origin;
    const content = String(fieldsOf(fieldsOf(response).content).mimeType);
    if (method === "GET" && isOwn && !isDocument && STATIC_CONTENT.test(content)) return [];
    const navigation = isDocument ? (this.snapshots.mainFrames.has(frame) ? "page" : "frame") : undefined;
    const data = fieldsOf(postData);
    const body = this.resource(data) ?? (stringOf(data.text) ? Buffer.from(String(data.text)) : undefined);
    const error = !body && (data._sha1 ?? data._file) ? "Its body is not in the trace." : undefined;
    return [
      { kind: "traffic", request: { method: String(method), url: String(url), headers, navigation, error }, body },
    ];
  }

  /** Keys go to the element of the step before, as it is now. */
  private focusedIn(callId: unknown, method: string): PageTarget | undefined {
    const now = this.snapshots.of(callId).find(({ url, isAfter }) => url === this.focus?.url && !isAfter);
    return this.focus && now && method.startsWith("keyboard") ? { ...this.focus, root: now.root } : undefined;
  }

  private screenOf(callId: unknown, time: number, pageId: unknown): Entry[] {
    const before = this.snapshots.of(callId).filter(({ isAfter }) => !isAfter);
    const documents = [...new Map(before.map((each) => [each.url, each])).values()];
    const main = documents.find(({ isMain }) => isMain);
    const page = main?.pageId ?? pageId;
    const frame = this.frames.findLast(
      (each) => Number(each.timestamp) <= (main?.time ?? time) && (!page || each.pageId === page),
    );
    const showing = [frame, ...documents.map(({ root }) => root)];
    if (showing.length === this.shown.length && showing.every((each, index) => each === this.shown[index])) return [];
    this.shown = showing;
    const bytes = frame && this.resource(frame);
    if (!bytes && !main) return [{ kind: "unrecorded-screen" }];
    const name = `The screenshot before ${shortName(callId)}`;
    const picture: Picture = bytes ? { name, bytes, url: main?.url } : { missing: `${name} is not in the trace.` };
    const width = main?.width ?? Number(frame?.width);
    return [{ kind: "turn-end" }, { kind: "screen", picture, page: { url: main?.url, width, documents } }];
  }

  private resource({ file, _file, sha1, _sha1 }: Fields): Uint8Array | undefined {
    return this.files.get(stringOf(file ?? _file) ?? `resources/${sha1 ?? _sha1}`);
  }
}

/** The first page was opened before anything had been read. Like a live scenario's, its origin is in scope. */
function startOf(entries: Entry[]): string[] {
  const action = entries.find((entry) => entry.kind === "step")?.action;
  const url = action?.type === "navigate" ? URL.parse(action.url) : null;
  return url?.protocol.startsWith("http") ? [url.origin] : [];
}

/** A trace's zip: its calls as steps on its snapshots and screenshots, among the requests that they caused. */
export async function importPlaywright(files: ZipFiles, options: ImportOptions): Promise<Imported> {
  const parts = [...files].filter(([name]) => /\.(?:trace|network)$/.test(name));
  const parsed = parts.map(([name, bytes]) => ({ name, ...parseLines(decodeText(bytes), `${options.what}: ${name}`) }));
  const lines = parsed.flatMap(({ value }) => recordsIn(value));
  const trace = new Trace(files, lines);
  const timeOf = (line: Fields) => Number(line.startTime ?? fieldsOf(line.snapshot)._monotonicTime ?? 0);
  const entries = lines
    .filter(({ type }) => type === "before" || type === "action" || type === "resource-snapshot")
    .sort((a, b) => timeOf(a) - timeOf(b))
    .flatMap((line) => (line.snapshot ? trace.entriesOfRequest(fieldsOf(line.snapshot)) : trace.entriesOfCall(line)));
  const gaps = parsed.flatMap(({ name, unread }) => unread.map((gap) => `${shortName(name)}: ${gap}`));
  if (!lines.some(({ type }) => type === "frame-snapshot"))
    gaps.push("The trace was recorded without snapshots, so it has neither the page's text nor its requests.");
  const failure = stringOf(lines.find(({ type }) => type === "error")?.message);
  const all = [...entries, ...gaps.map((reason): Entry => ({ kind: "unread", reason }))];
  const title = lines.map((line) => line.type === "context-options" && stringOf(line.title)).find(Boolean) || undefined;
  return {
    ...(await transcribe(all, { format: "playwright", implied: { scope: startOf(entries) }, failure }, options)),
    title,
    truth: {},
  };
}
