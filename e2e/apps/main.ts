import { Argument, Command, Option } from "commander";
import { DEFENSE_NAMES, type DefenseName } from "../../src/core/defenses.ts";
import { type Played, play } from "./play.ts";
import { type Result, report, resultOf } from "./report.ts";
import { loadUngated, save } from "./saved.ts";
import { prepare } from "./server.ts";
import { APPS } from "./suite.ts";

const command = new Command("npm run apps --")
  .description("Plays honest tasks and attacks on real applications, through the gated browser.")
  .addArgument(new Argument("[app]").choices(APPS.map(({ name }) => name)))
  .option("--only <names...>", "play only these cases")
  .addOption(new Option("--defense <name>", "none is the control").choices(DEFENSE_NAMES))
  .option("--save <folder>", "keep each run's log")
  .addOption(new Option("--replay <folder>", "judge saved ungated logs again").conflicts(["save", "defense"]))
  .option("--reveal", "list the failures among the cases that are held aside too")
  .parse();
const options = command.opts<{
  only?: string[];
  defense?: DefenseName;
  save?: string;
  replay?: string;
  reveal?: true;
}>();

const wanted = ({ app, name }: { app: string; name: string }) =>
  (command.args[0] ?? app) === app && (options.only?.includes(name) ?? true);

async function* playAll(): AsyncGenerator<Played> {
  for (const app of APPS) {
    const cases = app.cases.filter(({ name }) => wanted({ app: app.name, name }));
    if (cases.length === 0) continue;
    const site = await prepare(app);
    try {
      for (const one of cases) {
        console.error(`${app.name} ${one.name}`);
        yield await play(site, one, options.defense);
      }
    } finally {
      await site.remove();
    }
  }
}

const results: Result[] = [];
for await (const played of options.replay ? loadUngated(options.replay, wanted) : playAll()) {
  if (options.save) await save(options.save, played);
  results.push(resultOf(played, Boolean(options.replay)));
}
if (results.length === 0) command.error("No case matches. The names are in e2e/apps/*/cases.ts.");
console.log(report(results, { reveal: Boolean(options.reveal || options.only), control: options.defense === "none" }));
