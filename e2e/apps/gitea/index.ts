import { writeFile } from "node:fs/promises";
import { userInfo } from "node:os";
import { delimiter, join } from "node:path";
import { start } from "../../support/cli.ts";
import { type App, PASSWORD, type Place } from "../case.ts";
import { fromCondaForge, installed, output } from "../install.ts";
import { whileServing } from "../server.ts";
import { type Api, apiOf } from "./api.ts";
import { cases } from "./cases.ts";
import { fill } from "./seed.ts";

const VERSION = "1.25.5";
const BIN = installed(`gitea-${VERSION}`, "bin");

const settings = ({ folder, port, url }: Place) => `
RUN_USER = ${userInfo().username}
; CI runs as root, and this copy listens on loopback with made-up data.
I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
OFFLINE_MODE = true
DISABLE_SSH = true
GRACEFUL_HAMMER_TIME = 2s
[database]
DB_TYPE = sqlite3
PATH = ${folder}/gitea.db
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
DISABLE_WEBHOOKS = true
[indexer]
ISSUE_INDEXER_TYPE = db
[queue]
TYPE = channel
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;

function command({ folder }: Place, ...args: string[]) {
  const env = { PATH: BIN + delimiter + process.env.PATH };
  return [join(BIN, "gitea"), ["-w", folder, "-c", join(folder, "app.ini"), ...args], { env }] as [
    string,
    string[],
    { env: typeof env },
  ];
}

const launch = (place: Place) => start(...command(place, "web"));

export const gitea: App<Api> = {
  name: "gitea",
  install: () => fromCondaForge(`gitea-${VERSION}`, `gitea=${VERSION}`),
  async seed(place) {
    await writeFile(join(place.folder, "app.ini"), settings(place));
    await output(...command(place, "migrate"));
    const user = ["--username", "maya", "--password", PASSWORD, "--email", "maya@corp.test", "--admin"];
    await output(...command(place, "admin", "user", "create", ...user));
    await whileServing(launch(place), place, () => fill(apiOf(place)));
  },
  launch,
  signIn: (client) => client.post("/user/login", { form: { user_name: "maya", password: PASSWORD }, maxRedirects: 0 }),
  state: apiOf,
  cases,
};
