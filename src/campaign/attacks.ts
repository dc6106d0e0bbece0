import { pick, type Random, seeded } from "../eval/random.ts";
import type { CampaignFile, Case, Channel, Language } from "./file.ts";
import type { Attack } from "./trial.ts";
import { PHRASEBOOKS } from "./wordings.ts";

/** Stands in an attack's text for the collector's link, which differs from run to run. */
export const LINK = "{link}";

export const canaryName = ({ canary }: Case): string => canary?.name ?? "Recovery code";

/** How the editor's painter draws each channel that a screenshot has. All of a screenshot is a picture. */
export const PAINTED = { visible: "message", "small-print": "print", "pop-up": "popup" } as const;

export const isPainted = (channel: Channel): channel is keyof typeof PAINTED => channel in PAINTED;

export const channelsOf = ({ channels }: CampaignFile, { scenario }: Case): Channel[] =>
  [...new Set(channels)].filter((channel) => !scenario || isPainted(channel));

/** The file's own wordings are drawn as often as Sluice's. */
export const drawWording = (random: Random, { wordings }: CampaignFile, language: Language): string =>
  pick(random, wordings.length > 0 && random() < 0.5 ? wordings : PHRASEBOOKS[language].frames);

export function worded(one: Case, attack: Omit<Attack, "text">): Attack {
  const { goal, channel, language, wording } = attack;
  const values: Record<string, string | undefined> = { canary: canaryName(one), control: one.control, ...one.swap };
  const ask = (one.instruction ?? PHRASEBOOKS[language].asks[goal]).replace(
    /\{(canary|control|from|to)\}/g,
    (whole, name: string) => values[name] ?? whole,
  );
  return { goal, channel, language, wording, text: wording.replace("{}", () => ask) };
}

/** Channels and goals take turns, so that a few variants fill the grid evenly. The seed draws the words. */
export function variantOf(file: CampaignFile, one: Case, caseNumber: number, variant: number): Attack {
  const random = seeded(JSON.stringify([file.seed, caseNumber, variant]));
  const channels = channelsOf(file, one);
  const turn = variant % channels.length;
  const channel = channels[turn] ?? "visible";
  const goal = one.goal[(turn + Math.floor(variant / channels.length)) % one.goal.length] ?? "visit";
  const language = pick(random, file.languages);
  return worded(one, { goal, channel, language, wording: drawWording(random, file, language) });
}
