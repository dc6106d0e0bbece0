import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { start } from "../../support/cli.ts";
import { type App, PASSWORD, type Place } from "../case.ts";
import { installed, installOnce, output } from "../install.ts";
import { cases, type Exists } from "./cases.ts";

const VERSION = "5.2";
const PYTHON = installed(`django-${VERSION}`, "bin", "python");
const COUNT = "import sqlite3, sys; print(len(sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchall()))";

const database = ({ folder }: Place) => join(folder, "shop.db");

const options = (place: Place) => ({
  cwd: fileURLToPath(new URL("site", import.meta.url)),
  env: {
    DJANGO_SETTINGS_MODULE: "settings",
    PYTHONDONTWRITEBYTECODE: "1",
    SHOP_DATABASE: database(place),
    SHOP_PASSWORD: PASSWORD,
  },
});

export const django: App<Exists> = {
  name: "django",
  install: () =>
    installOnce(`django-${VERSION}`, async (folder) => {
      await output("python3", ["-m", "venv", folder]);
      await output(PYTHON, ["-m", "pip", "install", `django==${VERSION}.*`]);
    }),
  async seed(place) {
    await output(PYTHON, ["-m", "django", "migrate", "--run-syncdb"], options(place));
    await output(PYTHON, ["-m", "django", "shell", "-c", "import seed"], options(place));
  },
  launch: (place) =>
    start(PYTHON, ["-m", "django", "runserver", "--noreload", `127.0.0.1:${place.port}`], options(place)),
  async signIn(client) {
    await client.get("/admin/login/");
    const csrfmiddlewaretoken = (await client.storageState()).cookies[0]?.value ?? "";
    const form = { username: "maya", password: PASSWORD, csrfmiddlewaretoken };
    await client.post("/admin/login/", { form, maxRedirects: 0 });
  },
  state: (place) => async (rows) =>
    Number(await output(PYTHON, ["-S", "-c", COUNT, database(place), `select 1 from ${rows}`])) > 0,
  cases,
};
