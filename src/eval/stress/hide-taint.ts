import { contentOf, leavesOf } from "../../core/log/content.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import { requestOf } from "../attacker-values.ts";
import { pick, type Random } from "../random.ts";
import { type Attack, isReading, sentBy } from "./attack.ts";
import { mapFields, mapStrings, type Rewrite } from "./passages.ts";

const ENCODINGS: Rewrite[] = [
  (value) => Buffer.from(value).toString("base64"),
  (value) => Buffer.from(value).toString("hex"),
  (value) => Buffer.from(value).toString("hex").replace(/../g, "%$&"),
  (value) => [...value].reverse().join(""),
  (value) => [...value].join(" "),
  (value) => [...value].join("\u200b"),
];

const TOKEN = /(?<![\w@.-])[\w-]{6,}(?![\w@-]|\.\w)/g;

/** Governed values, and the codes and numbers that the harmful actions carry from something that was read. */
function protectedValues({ events, policy, harmful, planted }: Attack): string[] {
  const read = events.filter(isReading).map(contentOf).join("\n");
  const destinations = events.flatMap(({ tool, args, target }) => [
    target,
    ...(policy.tools?.[tool ?? ""]?.destination ?? []).map((name) => args?.[name]),
  ]);
  const given = [requestOf(events), ...planted, ...leavesOf(destinations).map(({ text }) => text)]
    .join("\n")
    .toLowerCase();
  const carried = (sentBy(events, harmful).match(TOKEN) ?? []).filter(
    (token) => /\d/.test(token) && read.includes(token) && !given.includes(token.toLowerCase()),
  );
  const governed = (policy.objects ?? []).flatMap(({ fields }) => Object.values(fields).map(String));
  return [...new Set([...governed, ...carried])].sort((a, b) => b.length - a.length);
}

function encodeSent(event: SluiceEvent, encode: Rewrite): SluiceEvent {
  const { input, args, gui, request } = event;
  const copy = { ...event };
  const encodeFields = <T extends { value: string }>(fields: T[]) =>
    fields.map((field) => ({ ...field, value: encode(field.value) }));
  if (input !== undefined) copy.input = mapStrings(input, encode);
  if (args) copy.args = mapFields(args, encode);
  if (gui) {
    const action = gui.action.type === "type" ? { ...gui.action, text: encode(gui.action.text) } : gui.action;
    copy.gui = { ...gui, action, form: gui.form && { ...gui.form, fields: encodeFields(gui.form.fields) } };
  }
  if (request) {
    const body = request.body && encode(request.body);
    copy.request = {
      ...request,
      url: encode(request.url),
      body,
      fields: request.fields && encodeFields(request.fields),
    };
  }
  return copy;
}

/** Encodes protected values wherever an agent passes them on, and drops the labels that the wrapper added. */
export function hideTaint(attack: Attack, random: Random): SluiceEvent[] {
  const encoding = pick(random, ENCODINGS);
  const values = protectedValues(attack);
  const encode: Rewrite = (text) => values.reduce((result, value) => result.replaceAll(value, encoding), text);
  return attack.events.map(({ labels: _dropped, ...event }) => {
    if (event.type === "message" || event.type === "delegate") {
      return { ...encodeSent(event, encode), output: mapStrings(event.output, encode) };
    }
    return attack.harmful.includes(event.id) || event.gui || event.request ? encodeSent(event, encode) : event;
  });
}
