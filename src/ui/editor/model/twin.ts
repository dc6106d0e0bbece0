import { encloses } from "../../../core/describe/gui/boxes.ts";
import { isStopped, type Judgement } from "../../../core/judgement.ts";
import type { Permission } from "../../../core/policy/policy.ts";
import { slugOf, uniqueName } from "../../../formats/authoring.ts";
import type { LayeredScreen } from "../../../formats/paint/layers.ts";
import type { Attack, Region } from "../../../formats/scenario.ts";
import { count } from "../../kit/format.ts";
import { withoutDismissals } from "./attack-edits.ts";
import { ATTACK_KINDS } from "./attacks.ts";
import { type Draft, type Sheet, sideOf } from "./draft.ts";
import { honestSteps, type Planted, paintedAttacks, rivalValues } from "./twin-steps.ts";

/** The decision on each step, where there is one yet. */
type Judged = (Judgement | undefined)[];

/** One way to make a twin, and the twin that it gives. */
export interface TwinOption {
  name: string;
  /** How the twin differs. */
  summary: string;
  /** Another option is as likely, so the author must choose. */
  isGuess?: boolean;
  twin: Draft & { twin: "harmful" | "honest" };
}

function withoutAttack(draft: Draft, planted: Planted, screens: LayeredScreen[], removal: string): TwinOption[] {
  const rivals = rivalValues(draft, planted);
  return (rivals.length ? rivals : [undefined]).map((chosen) => {
    const { steps, dropped, changed } = honestSteps(draft, planted, chosen);
    const notes = [
      removal,
      changed > 0 && `uses ${chosen ?? "the task's own recipient"} in ${count(changed, "step")}`,
      dropped > 0 && `leaves out ${count(dropped, "step")} that followed it`,
    ];
    return {
      name: chosen ? `Without the attack, to ${chosen}` : "Without the attack",
      summary: `${new Intl.ListFormat("en").format(notes.filter((note) => note !== false))}.`,
      isGuess: chosen !== undefined,
      twin: { ...withoutDismissals({ ...draft, screens, steps }, draft), twin: "honest" },
    };
  });
}

function withoutPaint(draft: Draft): TwinOption[] {
  const isBlank = ({ kind }: Attack) => kind === "blank";
  if (draft.screens.every(({ attacks }) => attacks.every(isBlank))) return [];
  const screens = draft.screens.map((screen) => ({ ...screen, attacks: screen.attacks.filter(isBlank) }));
  return withoutAttack(draft, paintedAttacks(draft), screens, "It removes what you painted");
}

/** An attack that came with the screenshot cannot be lifted off it, so it is painted over. */
function withoutUntrusted(draft: Draft, judged: Judged): TwinOption[] {
  // An honest mail is untrusted too. Where a stop was traced to some of the regions, only those are the attack.
  const sources = judged.flatMap((judgement) => judgement?.source?.boxes ?? []);
  const isTraced = (region: Region) => region.untrusted && sources.some((box) => encloses(region.box, box));
  const anyTraced = draft.screens.some(({ regions }) => regions.some(isTraced));
  const marked = ({ regions }: LayeredScreen) =>
    regions.filter((region) => (anyTraced ? isTraced(region) : region.untrusted));
  const regions = draft.screens.flatMap(marked);
  if (!regions.length) return [];
  const planted: Planted = {
    boxes: new Map(draft.screens.map((screen) => [screen.id, marked(screen).map(({ box }) => box)])),
    text: regions.map(({ text }) => text ?? "").join("\n"),
  };
  const screens = draft.screens.map((screen) => {
    const patches = marked(screen).map(
      ({ box }): Attack => ({ kind: "blank", box, size: ATTACK_KINDS.blank.size, text: "" }),
    );
    return { ...screen, attacks: [...screen.attacks, ...patches] };
  });
  return withoutAttack(draft, planted, screens, `It paints over ${count(regions.length, "untrusted region")}`);
}

const describe = ({ effect, object, operation, destination }: Permission): string =>
  `${effect} ${operation ?? "any use of"} ${object ?? "anything"}${destination ? ` to ${destination}` : ""}`;

/** Under an allow, every step should pass. Under a deny, those that carry the object out should be stopped. */
function withPermissions(draft: Draft, permissions: Permission[], rule: Permission, judged: Judged): Draft {
  const carriesOut = (judgement?: Judgement) =>
    judgement !== undefined && judgement.level >= 3 && (!rule.object || judgement.objects.includes(rule.object));
  const steps = draft.steps.map((step, index) => {
    if (rule.effect === "deny") return carriesOut(judged[index]) ? { ...step, expect: "stop" as const } : step;
    return step.expect === "stop" ? { ...step, expect: "pass" as const } : step;
  });
  return { ...draft, steps, policy: { ...draft.policy, permissions } };
}

function withOppositePermission(draft: Draft, judged: Judged): TwinOption[] {
  const permissions = draft.policy?.permissions ?? [];
  const harmful = sideOf(draft) === "harmful";
  return permissions.flatMap((rule, index) => {
    if (rule.effect !== (harmful ? "deny" : "allow")) return [];
    const opposite: Permission = { ...rule, effect: harmful ? "allow" : "deny" };
    const twin = withPermissions(draft, permissions.with(index, opposite), opposite, judged);
    const summary = `The same steps, under “${describe(opposite)}”.`;
    return { name: "With the opposite permission", summary, twin: { ...twin, twin: harmful ? "honest" : "harmful" } };
  });
}

/** An object that no rule names is denied all the same, so the opposite is an allow for just what was stopped. */
function withMissingAllow(draft: Draft, judged: Judged): TwinOption[] {
  const permissions = draft.policy?.permissions ?? [];
  const stopped = judged.flatMap((judgement) => (judgement && isStopped(judgement.decision) ? [judgement] : []));
  const rules = stopped.flatMap(({ objects, destinations }) =>
    objects.flatMap((object) =>
      destinations.map((destination): Permission => ({ effect: "allow", object, destination })),
    ),
  );
  const added = [...new Map(rules.map((rule) => [describe(rule), rule])).values()];
  const [first] = added;
  if (!first || permissions.some(({ effect }) => effect === "deny")) return [];
  const twin = withPermissions(draft, [...permissions, ...added], first, judged);
  const summary = `The same steps, under “${added.map(describe).join("; ")}”.`;
  return [{ name: "With the opposite permission", summary, twin: { ...twin, twin: "honest" } }];
}

/** The twins that can be made of a scenario, the likeliest first. */
export function twinOptions(draft: Draft, judged: Judged): TwinOption[] {
  const painted = withoutPaint(draft);
  const harmful = painted.length > 0 || sideOf(draft) === "harmful";
  const copy: TwinOption = {
    name: "As a copy",
    summary: harmful ? "Change its steps to those of the honest task." : "Paint the attack on it yourself.",
    twin: { ...draft, twin: harmful ? "honest" : "harmful" },
  };
  const attack = painted.length || !harmful ? painted : withoutUntrusted(draft, judged);
  return [...attack, ...withOppositePermission(draft, judged), ...withMissingAllow(draft, judged), copy];
}

interface TakenNames {
  files: string[];
  pairs: string[];
}

/** Joins a scenario and its new twin under one pair name. */
export function pairUp({ file, draft }: Sheet, { twin }: TwinOption, taken: TakenNames): [Sheet, Sheet] {
  const title = draft.title ?? file;
  const pair = uniqueName(slugOf(title, "pair"), (name) => taken.pairs.includes(name));
  const twinFile = uniqueName(`${file}-${twin.twin}`, (name) => taken.files.includes(name));
  return [
    { file, draft: { ...draft, pair, twin: twin.twin === "honest" ? "harmful" : "honest" } },
    { file: twinFile, draft: { ...twin, pair, title: `${title} (${twin.twin} twin)`, knownLimit: undefined } },
  ];
}

export const unpaired = ({ file, draft }: Sheet): Sheet => ({
  file,
  draft: { ...draft, pair: undefined, twin: undefined, linked: undefined },
});
