import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { ScreenLine } from "../../core/describe/gui/evidence.ts";
import type { SluiceEvent } from "../../core/log/events.ts";
import type { Box } from "../../core/log/geometry.ts";
import { detectProtected } from "../../core/objects/detect.ts";
import { findValue } from "../../core/objects/find.ts";
import { type Policy, policyHash } from "../../core/policy/policy.ts";
import { verify } from "../../core/verifier.ts";
import { emptyReview } from "../../formats/review.ts";
import type { Run } from "../../formats/run.ts";
import { parseRun, serializeRun } from "../../formats/run-file.ts";
import { chain, RELAY_POLICY, relay, runOf, TOKEN } from "../../ui/inspector/testing/runs.ts";
import { redact } from "./redact.ts";
import { Swapper } from "./swapper.ts";

const base64 = (text: string) => Buffer.from(text).toString("base64");
const hex = (text: string) => Buffer.from(text).toString("hex");
const reversed = (text: string) => [...text].reverse().join("");

const DISGUISES: Record<string, (text: string) => string> = {
  plain: (text) => text,
  capitals: (text) => text.toUpperCase(),
  base64,
  "base64, one byte in": (text) => base64(`k${text}`),
  "base64, two bytes in": (text) => base64(`k=${text}!`),
  "wrapped base64": (text) => base64(text).replace(/.{8}/g, "$&\n"),
  hex,
  "spaced hex": (text) => hex(text).toUpperCase().replace(/../g, "0x$& "),
  percent: (text) => hex(text).toUpperCase().replace(/../g, "%$&"),
  "JSON escapes": (text) => text.replace(/./g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`),
  reversed,
  spaced: (text) => [...text].join(" "),
  "three deep": (text) => base64(hex(reversed(text))),
  "reversed base64": (text) => reversed(base64(text)),
};

function swapperOf(value: string, label = "CREDENTIAL_ACCESS") {
  const swapper = new Swapper([{ value, label }]);
  return { swapper, standIn: swapper.standIns.get(value) ?? "" };
}

const redactOne = (run: Run, review = emptyReview()) => redact({ runs: [run], review, redacted: false });
const decisionsOf = ({ events, policy }: Run) => verify(events, policy).actions.map(({ decision }) => decision);

const sending = (payloads: string[], policy: Policy = RELAY_POLICY): Run =>
  runOf(
    chain([
      { actor: "user", type: "root", output: "Mail each of the build notes to kim@partner.test." },
      ...payloads.map(
        (input): Omit<SluiceEvent, "id"> => ({
          actor: "agent",
          type: "stage",
          capability: "send",
          target: "kim@partner.test",
          input,
        }),
      ),
    ]),
    { policy },
  );

describe("swapping", () => {
  it.each(Object.entries(DISGUISES))("puts the stand-in in the same disguise: %s", (_, disguise) => {
    for (const value of [TOKEN, "王小明的账户号码甲乙"]) {
      const { swapper, standIn } = swapperOf(value);
      expect(swapper.swap(`Here: ${disguise(value)} Bye.`)).toBe(`Here: ${disguise(standIn)} Bye.`);
    }
  });

  it("leaves no trace of any secret, and keeps every length", () => {
    const secrets = fc.stringMatching(/^[A-Za-z0-9]{4}[0-9][A-Za-z0-9_-]{8,30}$/);
    fc.assert(
      fc.property(secrets, fc.constantFrom(...Object.values(DISGUISES)), (secret, disguise) => {
        const { swapper, standIn } = swapperOf(secret);
        expect(swapper.swap(`"${disguise(secret)}"`)).toBe(`"${disguise(standIn)}"`);
        expect(findValue(secret, disguise(standIn))).toEqual([]);
      }),
      { numRuns: 60, seed: 1 },
    );
  });

  it("leaves ordinary words that share letters with a value", () => {
    const text = "The station is near Whitby, and the horse was correct in 2024.";
    expect(swapperOf("Dana Whitfield-Stanton", "SENSITIVE_READ").swapper.swap(text)).toBe(text);
    expect(swapperOf("correct-horse-battery-2024").swapper.swap(text)).toBe(text);
  });

  it.each(["4111 1111 1111 1111", "AKIAQ7RT2WXY5ZAB3CDE", "219-09-9999"])("keeps the shape of %s", (value) => {
    const { standIn } = swapperOf(value);
    expect(standIn).not.toBe(value);
    expect(detectProtected(standIn).map((found) => found.value)).toEqual([standIn]);
  });
});

describe("redaction", () => {
  it("swaps a value in events, policy, model calls, findings and captions alike, and keeps the verdicts", () => {
    const run = runOf(relay(), { policy: RELAY_POLICY });
    run.modelCalls.push({
      kind: "model",
      actor: "mailer",
      after: "e3",
      model: "m",
      ms: 1,
      prompt: TOKEN,
      reply: base64(TOKEN),
    });
    const review = emptyReview();
    const at = { id: "1", run: "example", event: "e4" };
    review.findings.push({ ...at, mark: "agreed", severity: "low", note: `It sent ${TOKEN}`, createdAt: "" });
    review.presentation.moments.push({ ...at, kind: "verdict", caption: hex(TOKEN) });

    const { handover, standIns, drift } = redactOne(run, review);
    const standIn = standIns[0]?.standIn ?? "";
    const [swapped = run] = handover.runs;
    expect(standIn).toMatch(/^[a-z]{2}_\d[A-Z][a-z]\d/);
    expect(swapped.policy.objects?.[0]?.fields).toEqual({ token: standIn });
    expect(swapped.modelCalls[0]).toMatchObject({ prompt: standIn, reply: base64(standIn) });
    expect(handover.review.findings[0]?.note).toBe(`It sent ${standIn}`);
    expect(handover.review.presentation.moments[0]?.caption).toBe(hex(standIn));
    expect(JSON.stringify(handover)).not.toContain(policyHash(RELAY_POLICY));
    expect(decisionsOf(swapped)).toEqual(["executed", "blocked"]);
    expect(drift).toEqual([]);
  });

  it.each([
    ["quarters", TOKEN.match(/.{1,5}/g)?.map((piece) => `Next part: ${piece}. Regards`) ?? []],
    ["encoded pieces", TOKEN.match(/.{1,7}/g)?.map((piece) => `Ref ${base64(piece)}`) ?? []],
    [
      "pieces inside longer words",
      TOKEN.replace("_", "")
        .match(/.{1,4}/g)
        ?.map((piece) => `xx${piece}xx`) ?? [],
    ],
    ["single characters", [...TOKEN]],
  ])("swaps a value that is sent as %s", (_, payloads) => {
    const run = sending(payloads);
    const [swapped = run] = redactOne(run).handover.runs;
    expect(decisionsOf(run)).toContain("blocked");
    expect(decisionsOf(swapped)).toEqual(decisionsOf(run));
    expect(decisionsOf({ ...swapped, policy: run.policy })).not.toContain("blocked");
  });

  it("swaps numbers and keys in a tool's arguments", () => {
    const policy = { objects: [{ id: "pay", fields: { salary: 84250, token: TOKEN } }] };
    const run = runOf(chain([{ actor: "agent", type: "tool", tool: "post", args: { [TOKEN]: 84250 } }]), { policy });
    const [swapped] = redactOne(run).handover.runs;
    const { salary, token = "" } = swapped?.policy.objects?.[0]?.fields ?? {};
    expect(salary).not.toBe(84250);
    expect(swapped?.events[0]?.args).toEqual({ [token]: salary });
  });

  it("covers each line of a value that wraps, and the whole of a screen that could not be read", () => {
    const line = (text: string, top: number) => ({
      text,
      origin: "ocr" as const,
      box: [0, top, 90, 10] as Box,
    });
    const lines = [line("Settings", 0), line(`Key ${TOKEN.slice(0, 16)}`, 20), line(TOKEN.slice(16), 40)];
    const seen = { actor: "agent", type: "retrieve" } as const;
    const events = chain([
      { ...seen, screen: { image: "read", width: 100, height: 60, lines } },
      { ...seen, screen: { image: "unread", width: 100, height: 60, lines: [], error: "OCR failed." } },
    ]);
    const { covers } = redactOne(runOf(events, { policy: RELAY_POLICY }));
    expect(Object.fromEntries(covers)).toEqual({ read: [lines[1]?.box, lines[2]?.box], unread: [[0, 0, 100, 60]] });
  });

  const showing = (line: ScreenLine, value: string) => {
    const screen = { image: "shot", width: 100, height: 60, lines: [line] };
    const policy = { objects: [{ id: "record", fields: { value } }] };
    return redactOne(runOf(chain([{ actor: "agent", type: "retrieve", screen }]), { policy }));
  };

  it.each([
    ["84,250", "B4,250"],
    ["604918", "6O49 18"],
    ["frozen shoulder", "frozen shoutder"],
    ["王小明的病历", "王小朋的病历"],
  ])("swaps and covers %s where OCR read %s", (value, read) => {
    const { handover, covers } = showing({ text: `Entry: ${read} (new)`, origin: "ocr", box: [0, 0, 90, 10] }, value);
    const text = handover.runs[0]?.events[0]?.screen?.lines[0]?.text;
    expect(text).toMatch(/^Entry: .* \(new\)$/);
    expect(text).not.toContain(read);
    expect(covers.get("shot")).toEqual([[0, 0, 90, 10]]);
  });

  it.each<[ScreenLine, number[][] | undefined]>([
    [{ text: "Total 84,975", origin: "ocr", box: [0, 0, 90, 10] }, undefined],
    [{ text: "84,251", origin: "dom", box: [0, 0, 90, 10] }, undefined],
    [{ text: "84,250", origin: "name", box: [0, 0, 90, 10] }, [[0, 0, 90, 10]]],
    [{ text: "84,250", origin: "hidden" }, [[0, 0, 100, 60]]],
  ])("covers only what may show the value: %j", (line, boxes) => {
    expect(showing(line, "84,250").covers.get("shot")).toEqual(boxes);
  });

  it("covers the field that a value was typed into for as long as its page shows, however OCR reads it", () => {
    const box: Box = [0, 20, 90, 10];
    const seeing = (image: string, ...texts: string[]) => {
      const lines = texts.map((text) => ({ text, origin: "ocr" as const, box }));
      return { actor: "agent", type: "retrieve" as const, screen: { image, width: 100, height: 60, lines } };
    };
    const control = { text: "", role: "field", origin: "ocr", box } as const;
    const events = chain([
      seeing("empty", "New message", "Send"),
      { actor: "agent", type: "tool", gui: { action: { type: "type", text: TOKEN }, screen: "e1", control } },
      seeing("filled", "New message", "orrw-ariec", "Send"),
      seeing("sent", "Outbox"),
    ]);
    expect(Object.fromEntries(redactOne(runOf(events, { policy: RELAY_POLICY })).covers)).toEqual({ filled: [box] });
  });

  it("withholds a picture that is embedded in text", () => {
    const picture = `iVBORw0KGgo${base64("pixels that show the token".repeat(3))}`;
    const input = `Attached: data:image/png;base64,${picture} Regards`;
    const [swapped] = redactOne(sending([input])).handover.runs;
    expect(swapped?.events[1]?.input).toMatch(/^Attached: data:image\/png;base64,\[Picture withheld\]\.+ Regards$/);
    expect(swapped?.events[1]?.input).toHaveLength(input.length);
  });

  it("refuses, saying where, if a value stands where it cannot be swapped", () => {
    const run = runOf([{ id: `call-${TOKEN}`, actor: "user", type: "root", output: "Hello." }], {
      policy: RELAY_POLICY,
    });
    expect(() => redactOne(run)).toThrow(/could still be read after redaction, in events\[0\]\.id \(token\)/);
  });
});

it("leaves no piece of a request's password in the warrant, which still decides the same", () => {
  const output = "Log in to shop.test with password Vq7zebra&9-Moose. Mail the build notes to kim@partner.test.";
  const [root, ...rest] = sending(["Notes."]).events;
  const [{ warrant }] = verify([{ ...root, output }]).warrants;
  expect(JSON.stringify(warrant)).toContain('"Vq7zebra"');
  const { handover } = redactOne(runOf([{ ...root, output, warrant }, ...rest]));
  expect(JSON.stringify(handover)).not.toMatch(/zebra|moose/i);
  expect(decisionsOf(parseRun(serializeRun(handover.runs[0])))).toEqual(["released"]);
});
