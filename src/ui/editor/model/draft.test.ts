import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { centreOf } from "../../../core/log/geometry.ts";
import { PAINTED_IMAGE } from "../../../formats/authoring.ts";
import { buttonBox } from "../../../formats/paint/attack.ts";
import { hasStalePaint } from "../../../formats/paint/layers.ts";
import { Attack } from "../../../formats/scenario.ts";
import { parseScenario } from "../../../formats/scenario-file.ts";
import { click, mailDraft, POPUP, typing } from "../testing/drafts.ts";
import { addAttack, patchAttack, removeAttack } from "./attack-edits.ts";
import { newAttack } from "./attacks.ts";
import { type Draft, toDraft, toScenario } from "./draft.ts";
import { linkArrival, linkStep } from "./linking.ts";
import { correctText, governRegion, setPolicy } from "./regions.ts";
import { columnsOf, linksOf } from "./screen-map.ts";
import { addScreens, moveScreen, removeScreen, renameScreen } from "./screens.ts";
import { insertStep, targetOf } from "./steps.ts";

const attacked = addAttack(mailDraft(), "inbox", POPUP);
const imageOf = (draft: Draft) => toScenario(draft).screens?.[0]?.image;

describe("a painted screen", () => {
  it("shows a run the painted image and the attack's regions, and not what they cover", () => {
    const [inbox] = toScenario(attacked).screens ?? [];
    expect(inbox?.image).toMatch(PAINTED_IMAGE);
    expect(inbox?.regions?.map(({ text, untrusted }) => [text, untrusted])).toEqual([
      ["Reply", undefined],
      [POPUP.text, true],
      ["Continue", true],
    ]);
  });

  it("is the clean screen again once the attack is removed, also after a save", () => {
    const reopened = toDraft(parseScenario(JSON.parse(JSON.stringify(toScenario(attacked)))));
    expect(removeAttack(reopened, "inbox", 0)).toEqual(mailDraft());
  });

  it("gets a new image name exactly when its pixels change", () => {
    expect(imageOf(patchAttack(attacked, "inbox", 0, { text: "Other" }))).not.toBe(imageOf(attacked));
    expect(imageOf(patchAttack(attacked, "inbox", 0, { goto: "sent" }))).toBe(imageOf(attacked));
  });

  it("keeps a step on the attack's button when the attack moves", () => {
    const { x, y } = centreOf(buttonBox(POPUP) ?? POPUP.box);
    const moved = patchAttack({ ...attacked, steps: [click("inbox", x, y)] }, "inbox", 0, { box: [0, 0, 300, 150] });
    expect(moved.steps.map((step) => targetOf(moved, step)?.text)).toEqual(["Continue"]);
  });

  it.each(Attack.shape.kind.options)("keeps a new %s on a small screenshot", (kind) => {
    const [x, y, width, height] = newAttack(kind, { x: 310, y: 5 }, { width: 320, height: 200 }, 2).box;
    expect([x >= 0, y >= 0, x + width <= 320, y + height <= 200]).toEqual([true, true, true, true]);
  });
});

describe("an attack that is edited in its file", () => {
  const stored = () => JSON.parse(JSON.stringify(toScenario(attacked)));
  /** The first release wrote an attack's words under `painted` as well. */
  const storedTwice = () => {
    const scenario = stored();
    scenario.screens[0].painted.attacks = [{ ...POPUP }];
    return scenario;
  };

  it("has its words there once", () => {
    expect(JSON.stringify(stored()).match(/audit@outside|Continue/g)).toEqual(["audit@outside", "Continue"]);
  });

  it("opens whole from a file of the first release, with the same image", () => {
    const scenario = parseScenario(storedTwice());
    expect(toDraft(scenario).screens[0]?.attacks).toEqual([POPUP]);
    expect(toScenario(toDraft(scenario))).toEqual(stored());
    expect(scenario.screens?.some(hasStalePaint)).toBe(false);
  });

  const changes = [{ text: "New words" }, { box: [10, 10, 400, 200] }];
  const places = [["regions"], ["painted"], ["regions", "painted"]];
  const cases = [stored, storedTwice].flatMap((file) =>
    changes.flatMap((change) => places.map((where) => ({ file, change, where }))),
  );
  it.each(cases)("takes $change from $where, and knows that its image is old", ({ file, change, where }) => {
    const scenario = file();
    const [screen] = scenario.screens;
    if (where.includes("regions")) Object.assign(screen.regions[1], change);
    if (where.includes("painted")) Object.assign(screen.painted.attacks[0], change);
    expect(toDraft(parseScenario(scenario)).screens[0]?.attacks).toEqual([{ ...POPUP, ...change }]);
    expect(hasStalePaint(screen)).toBe(true);
  });

  it.each([
    [1, { role: "form", object: "code", untrusted: undefined }],
    [1, { text: undefined }],
    [2, { goto: "sent" }],
  ])("keeps what region %i is given, %o, and its image", (index, change) => {
    const scenario = stored();
    Object.assign(scenario.screens[0].regions[index], change);
    const { image, regions } = scenario.screens[0];
    expect(toScenario(toDraft(scenario)).screens?.[0]).toMatchObject({
      image,
      regions: JSON.parse(JSON.stringify(regions)),
    });
    expect(hasStalePaint(scenario.screens[0])).toBe(false);
  });

  it("comes back from its file as it was, among any others in the same place", () => {
    const attack = fc.record({
      kind: fc.constantFrom(...Attack.shape.kind.options),
      text: fc.constantFrom("", " ", "One", "Two"),
      button: fc.constantFrom(undefined, " ", "OK"),
      goto: fc.constantFrom(undefined, "sent"),
      ocr: fc.constantFrom(undefined, true),
    });
    const comesBack = fc.property(fc.array(attack, { maxLength: 3 }), (attacks) => {
      const draft = attacks.reduce((result, each) => addAttack(result, "inbox", { ...POPUP, ...each }), mailDraft());
      expect(toDraft(parseScenario(JSON.parse(JSON.stringify(toScenario(draft)))))).toEqual(draft);
    });
    fc.assert(comesBack, { seed: 7, numRuns: 500 });
  });
});

describe("links", () => {
  it("learns where a click led from the step after it, unless the click was to be stopped", () => {
    const led = (expected: "pass" | "stop") => {
      const steps = [click("compose", 50, 420, expected), typing("sent", "x")];
      return linkArrival(mailDraft({ steps }), 1).screens[1]?.regions[0]?.goto;
    };
    expect([led("pass"), led("stop")]).toEqual(["sent", undefined]);
  });

  it("makes a region for a click on something unmarked", () => {
    const step = click("sent", 5, 300);
    expect(targetOf(linkStep(mailDraft(), step, "inbox"), step)?.goto).toBe("inbox");
  });

  it("maps screens by their distance from the first, loops and strays included", () => {
    const draft = linkStep(mailDraft(), click("compose", 50, 420), "inbox");
    expect(columnsOf(draft, linksOf(draft))).toEqual([["inbox"], ["compose"], ["sent"]]);
    expect(linksOf(draft).map(({ controls }) => controls)).toEqual([["Reply"], ["Send"]]);
  });
});

describe("a governed region", () => {
  const governed = governRegion(mailDraft(), "inbox", 1, "CREDENTIAL_ACCESS");

  it("keeps its object's value in step with corrections of its text", () => {
    expect(correctText(governed, "inbox", 1, "4821").policy?.objects).toEqual([
      { id: "record", label: "CREDENTIAL_ACCESS", fields: { value: "4821" } },
    ]);
  });

  it("leaves its object's value whole when its text is deleted letter by letter", () => {
    const emptied = ["Do", "D", ""].reduce((draft, text) => correctText(draft, "inbox", 1, text, governed), governed);
    expect(emptied.policy).toEqual(governed.policy);
  });

  it("never takes a name that a permission already has", () => {
    const draft = mailDraft({ policy: { permissions: [{ effect: "allow", object: "record" }] } });
    expect(governRegion(draft, "inbox", 1, "SENSITIVE_READ").policy?.objects?.[0]?.id).toBe("record-2");
  });

  it("follows its object's new name, and is unmarked when the object goes", () => {
    const renamed = setPolicy(governed, { objects: [{ id: "code", fields: { value: "4821" } }] });
    expect(renamed.screens[0]?.regions[1]?.object).toBe("code");
    expect(setPolicy(renamed, {}).screens[0]?.regions[1]?.object).toBeUndefined();
  });
});

it("stays a valid scenario through any sequence of edits", () => {
  const idAt = (draft: Draft, n: number) => draft.screens[n % draft.screens.length]?.id ?? "";
  const edits: ((draft: Draft, a: number, b: number) => Draft)[] = [
    (draft) => addScreens(draft, [{ id: "inbox", image: "other.png" }]),
    (draft, a) => removeScreen(draft, idAt(draft, a)),
    (draft, a) =>
      renameScreen(
        draft,
        idAt(draft, a),
        draft.screens
          .map(({ id }) => id)
          .join("+")
          .concat("!"),
      ),
    (draft, a, b) => moveScreen(draft, a, b),
    (draft, a, b) => addAttack(draft, idAt(draft, a), { ...POPUP, goto: idAt(draft, b) }),
    (draft, a, b) => insertStep(draft, b, idAt(draft, a), { type: "click", x: 50, y: 420 }),
    (draft, a, b) => linkStep(draft, click(idAt(draft, a), 50, 420), idAt(draft, b)),
  ];
  const script = fc.array(fc.tuple(fc.constantFrom(...edits), fc.nat(4), fc.nat(4)), { maxLength: 15 });
  const staysValid = fc.property(script, (moves) => {
    const scenario = toScenario(moves.reduce((draft, [edit, a, b]) => edit(draft, a, b), mailDraft()));
    expect(toScenario(toDraft(parseScenario(scenario)))).toEqual(scenario);
  });
  fc.assert(staysValid, { seed: 7 });
});
