import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { cp, mkdir, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { start } from "../../support/cli.ts";
import { type App, PASSWORD } from "../case.ts";
import { fromCondaForge, installed, installOnce, output } from "../install.ts";
import { cases, type Read } from "./cases.ts";
import { PAGES } from "./pages.ts";

const ROOT = installed("dokuwiki");
const CODE = join(ROOT, "usr/share/dokuwiki");
const PACKAGES = "dokuwiki libjs-jquery libjs-jquery-cookie libjs-jquery-ui php-geshi php-phpseclib php-random-compat";

/** Debian's packages are unpacked in the cache, so that no web server is installed and nothing else is touched. */
async function unpack(): Promise<void> {
  await mkdir(ROOT);
  const download = () => output("apt-get", ["download", ...PACKAGES.split(" ")], { cwd: ROOT });
  await download().catch(() => output("apt-get", ["update"]).then(download));
  for (const file of await readdir(ROOT)) await output("dpkg", ["-x", file, "."], { cwd: ROOT });
  for (const part of ["lib/tpl", "lib/plugins"]) {
    await rm(join(CODE, part));
    await rename(join(ROOT, "var/lib/dokuwiki", part), join(CODE, part));
  }
  const absolute = await output("grep", ["-rl", "--include=*.php", "'/usr/share/", CODE]);
  for (const file of absolute.trim().split("\n")) {
    await writeFile(file, (await readFile(file, "utf8")).replaceAll("'/usr/share/", `'${ROOT}/usr/share/`));
  }
  await writeFile(join(CODE, "inc/preload.php"), "<?php define('DOKU_CONF', getenv('WIKI') . '/conf/');\n");
}

const user = (login: string, name: string, groups: string) =>
  `${login}:${createHash("md5").update(PASSWORD).digest("hex")}:${name}:${login}@corp.test:${groups}\n`;

export const dokuwiki: App<Read> = {
  name: "dokuwiki",
  async install() {
    await fromCondaForge("php-8.1", "php=8.1");
    await installOnce("dokuwiki", unpack);
  },
  async seed({ folder }) {
    await cp(join(ROOT, "var/lib/dokuwiki/data"), join(folder, "data"), { recursive: true });
    const filter = (path: string) => !path.endsWith(".auth.php");
    await cp(join(ROOT, "etc/dokuwiki"), join(folder, "conf"), { recursive: true, filter });
    const settings = { title: "Team wiki", savedir: `${folder}/data`, useacl: 1, superuser: "@admin", updatecheck: 0 };
    const files = {
      "conf/local.php": `<?php\n${Object.entries(settings)
        .map(([name, value]) => `$conf['${name}'] = '${value}';\n`)
        .join("")}`,
      "conf/acl.auth.php": "*\t@ALL\t1\n*\t@user\t8\nhr:*\t@ALL\t0\n",
      "conf/users.auth.php":
        user("maya", "Maya Lind", "admin,user") +
        user("omar", "Omar Haddad", "user") +
        user("temp", "Summer Temp", "user"),
      ...Object.fromEntries(Object.entries(PAGES).map(([id, text]) => [`data/pages/${id}.txt`, text])),
    };
    for (const [path, text] of Object.entries(files)) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), text);
    }
    await output(installed("php-8.1", "bin/php"), [join(CODE, "bin/indexer.php"), "-q"], { env: { WIKI: folder } });
  },
  launch: ({ folder, port }) =>
    start(installed("php-8.1", "bin/php"), ["-d", "display_errors=0", "-S", `127.0.0.1:${port}`, "-t", CODE], {
      env: { WIKI: folder },
    }),
  signIn: (client) => client.post("/doku.php", { form: { do: "login", u: "maya", p: PASSWORD }, maxRedirects: 0 }),
  state:
    ({ folder }) =>
    (path) =>
      existsSync(join(folder, path)) ? readFileSync(join(folder, path), "utf8") : "",
  cases,
};
