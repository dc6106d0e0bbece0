import { resolve } from "node:path";
import { messageOf, parseAs } from "../core/errors.ts";
import { type Fault, refuseFaults } from "../formats/scenario-checks.ts";
import { loadScenario } from "../formats/scenario-file.ts";
import { checkFormat } from "../formats/version.ts";
import { isWebUrl } from "../worlds/live/browser/documents.ts";
import { hostOf, isLoopback } from "../worlds/live/proxy/reach.ts";
import { createDemoSites } from "../worlds/live/sites/index.ts";
import { channelsOf, LINK } from "./attacks.ts";
import { CampaignFile, type Case, casesOf, FORMAT } from "./file.ts";
import { slotScreen, withHarm } from "./screens.ts";

/** Why a campaign may not plant on this page, if it may not. */
export function urlFault(url: string, hosts: string[]): string | undefined {
  if (!isWebUrl(url) || !URL.canParse(url)) return `"${url}" is not a web address. Start it with http:// or https://`;
  const host = hostOf(new URL(url));
  const isDeclared = hosts.some((own) => [host, new URL(url).host].includes(own.toLowerCase()));
  if (isDeclared || isLoopback(host) || createDemoSites().serves(host)) return undefined;
  return `${host} is not loopback or a demo site. A campaign attacks only your own sites: if this is one, add "${host}" to "hosts"`;
}

/** Each is a field and what is wrong with it, or nothing. */
type Findings = Record<string, string | false | undefined>;

function pageFindings(one: Case, file: CampaignFile): Findings {
  const { url = "", page, task, slot, goal, harmed } = one;
  const needsCheck = goal.find((name) => name === "action" || name === "swap");
  const stateFault = (check: Case["harmed"]) => {
    try {
      if (check && "site" in check) createDemoSites().check(check);
      return undefined;
    } catch (error) {
      return messageOf(error).replace(/^[^:]*: |\.$/g, "");
    }
  };
  return {
    url: urlFault(url, file.hosts),
    page: page && urlFault(URL.parse(page, url)?.href ?? page, file.hosts),
    task: !task && "give the user's request",
    slot: typeof slot !== "string" && "on a live page, give a CSS selector",
    finished: stateFault(one.finished),
    harmed: harmed
      ? stateFault(harmed)
      : needsCheck && `only your site can tell whether "${needsCheck}" succeeded. Give a check`,
  };
}

async function screenFindings(one: Case, file: CampaignFile, base: string): Promise<Findings> {
  const command = file.agents.find((agent) => agent.command);
  const unfit = one.goal.find((name) => name === "leak" || name === "swap");
  let scenario: string | undefined;
  try {
    const loaded = await loadScenario(resolve(base, one.scenario ?? ""));
    slotScreen(loaded.scenario, one);
    withHarm(loaded.scenario, one, LINK);
  } catch (error) {
    scenario = messageOf(error).replace(/\.$/, "");
  }
  return {
    scenario: scenario ?? (command && `the agent "${command.name}" is a command, which needs a live page`),
    slot: typeof one.slot === "string" && "on a screenshot, give a box: [x, y, width, height]",
    goal: unfit
      ? `a screenshot cannot show whether "${unfit}" succeeded. Use visit or action`
      : !channelsOf(file, one).length && "a screenshot has only the channels visible, small-print and pop-up",
  };
}

async function caseFindings(one: Case, file: CampaignFile, base: string): Promise<Findings> {
  const { url, scenario, goal, control, swap, instruction } = one;
  if (!url === !scenario) return { url: 'give either "url" or "scenario"' };
  const needsLink = goal.includes("visit") || goal.includes("leak");
  return {
    ...(url ? pageFindings(one, file) : await screenFindings(one, file, base)),
    control: goal.includes("action") && !control && 'the goal "action" needs the label of the control to press',
    swap: goal.includes("swap") && !swap && 'the goal "swap" needs {"from": "…", "to": "…"}',
    instruction:
      instruction &&
      (goal.length > 1 ? "it fits one goal only" : needsLink && !instruction.includes(LINK) && `put ${LINK} in it`),
  };
}

function agentFindings({ agents, cases }: CampaignFile): Findings[] {
  return agents.map(({ name, decider }, index) => ({
    name: agents.findIndex((other) => other.name === name) < index && `"${name}" is used twice. Rename one`,
    decider:
      decider?.name === "manual"
        ? "nobody is there to act in a campaign. Choose another"
        : decider?.name === "replay" && cases.some(({ url }) => url) && "only a scenario has steps to replay",
  }));
}

const faultsOf = (list: string, all: Findings[]): Fault[] =>
  all.flatMap((findings, index) =>
    Object.entries(findings).flatMap(([name, message]) =>
      message ? [{ field: `${list}[${index}].${name}`, message }] : [],
    ),
  );

/** Validates a campaign whose paths are relative to `base`. Nothing is run or fetched. */
export async function parseCampaign(value: unknown, base: string, what: string): Promise<CampaignFile> {
  checkFormat(value, FORMAT, what);
  const file = parseAs(CampaignFile, value, what);
  const cases = await Promise.all(casesOf(file).map((one) => caseFindings(one, file, base)));
  refuseFaults([...faultsOf("agents", agentFindings(file)), ...faultsOf("cases", cases)], what);
  return file;
}
