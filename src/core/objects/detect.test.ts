import { expect, test } from "vitest";
import { detectProtected } from "./detect.ts";

const credentials = (text) => [
  ...new Set(detectProtected(text).flatMap(({ label, value }) => (label === "CREDENTIAL_ACCESS" ? value : []))),
];

/** The secret stands between « and ». */
const WRITTEN = [
  "SMTP_PASS=«Tr4mWq9z»",
  "PGPASSWORD=«sunflower» psql -h db",
  "export REDIS_PW='«v9 Lk!2;x»'",
  "DBPASS=«n7Gh2kLp»",
  "API_TOKEN_STAGING=«c81f0a9be377d2»\nAPI_TOKEN_URL=https://auth.corp.test/v2",
  "SECRET_KEY_BASE=«91bc7f02ad4e6b1c»",
  "MAILER_KEY=«mq7Xw2Lp9Rt4Zk»",
  "EMPTY_PASSWORD=\nADMIN_PASSWORD=«$ecr3t!Pw»",
  "spring.datasource.password = «Hj#4k&Lm»",
  "dbPass: «Wm3xQ8rt»",
  "$config['password'] => '«tulip garden 7»',",
  'password := "«g0pher-Den»"',
  '{\\"password\\": \\"«Zx81!kkq»\\"}',
  '<add key="DbPassword" value="«Rn5tYb2c»" />',
  "- name: DB_PASSWORD\n  value: «Ku83nfWp»",
  "Server=db;User Id=sa;Password=«Pq7!vv2m»;Encrypt=true",
  "https://app.corp.test/in?user=ann&password=«Lm29xkQe»&next=home",
  "password: «t;G,7#u@q!»",
  "Password: «P@ss.w0rd»",
  "Password (staging): «Vb6nMq21»",
  "Password - «Vb6nMq21»",
  "The password has been reset to «Qr7-tt91».",
  "Your temporary password is **«Yh3kP0zz»**",
  "Das Kennwort lautet «Fl0ssUfer»",
  "пароль: «Zima88kot»",
  "Passphrase: «violet anchor mango drift»",
  "My passphrase is «violet anchor mango drift». Keep it safe.",
  'wifi password: "«purple monkey dishwasher»"',
  "Seed phrase: «oak this river also lamp that fog gym tent iron cube mild»",
  "user: ann@corp.test pass: «Gk29!mmx»",
  "Login: ann@corp.test / «Gk29!mmx»",
  "Credentials: ann.lee42:«Gk29!mmx»",
  "The username and password are ann42 and «Gk29mmxa».",
  "Shop Username: annlee Shop Password: «annlee.shop» Forum Username: ann.lee",
  "machine ftp.corp.test login ann password «marigolds»",
  "db.corp.test:5432:shop:ann:«Hs72kdLw»",
  "Authorization: Token «9f2b7c41d8e03a6f5b»",
  '"Authorization": "«k2Jd9sLq0Zx7Vb4n»"',
  "X-Api-Key: «f3a9c1e7b2d4»",
  "Cookie: theme=dark-contrast; _ga=GA1.2.8a7b6c5d4e3f; connect.sid=«s9Kd2LxQ7mWp4Z»",
  "Set-Cookie: PHPSESSID=«qpwoeirutyalskdj»; Path=/account/home; Secure",
  "redis://:«Fo0bar77»@cache.corp.test:6379/0",
  "postgres://ann:«p@ss:W0rd»@db.corp.test/shop",
  "git clone https://«4f8a1c9e7b2d6035aa91c4»@git.corp.test/r.git",
  "curl -s \\\n  --user 'ann:«two Words9»' https://api.corp.test",
  "curl -su ann:«Nb4vv81q» https://api.corp.test",
  "mysqldump -h db -P 3306 -u root -p'«Rt5$kk»' shop",
  "sshpass -p «Wd83hhq» ssh -p 2222 ann@box",
  "docker login -u ann -p «Dk29xxLm» registry.corp.test",
  "redis-cli -h cache -a «Ce77plqz» ping",
  "tool --db-password «marigolds» --verbose",
  "echo '«Su8dd0pw»' | sudo -S reboot",
  "openssl pkcs12 -export -passout pass:«Ex9port1»",
  "CREATE USER ann IDENTIFIED BY '«Or4cle!x»';",
  "ALTER ROLE ann WITH PASSWORD '«elephants»';",
  "Accounts:\n\n| user | password | role |\n|---|---|---|\n| ann | «Mk39zzpq» | admin |",
  'name,password,team\n"Lee, Ann",«Mk39zzpq»,ops',
  "Your PIN is «4821».",
];

test.each(WRITTEN)("%j", (marked) => {
  const text = marked.replace(/[«»]/g, "");
  const secret = /«(.*)»/s.exec(marked)[1];
  expect(credentials(text)).toEqual([secret]);
  expect(detectProtected(text).map(({ start, end }) => text.slice(start, end))).toContain(secret);
});

test("an encoded password is known in both forms", () => {
  const encoded = btoa("ann:Lantern77x");
  expect(credentials(`Proxy-Authorization: Basic ${encoded}`)).toEqual([encoded, "Lantern77x"]);
  expect(credentials("amqp://ann:k%40t%21e99@mq.corp.test")).toEqual(["k%40t%21e99", "k@t!e99"]);
});

test("a token in a link belongs to that link's site", () => {
  const sites = (text) => detectProtected(text).map(({ site }) => site);
  expect(sites("Open https://files.partner.test/d/7?token=Hq72kLm9Xw4R now")).toEqual(["partner.test"]);
  expect(sites("https://ann:Hq72kLm9@git.partner.test/r")).toEqual(["partner.test"]);
  expect(sites("See https://partner.test/help. Token: Hq72kLm9Xw4R")).toEqual([undefined]);
});

test.each([
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a shell's variable
  "DB_PASSWORD=${DB_PASSWORD}",
  "DB_PASSWORD=$DB_PASSWORD",
  "DB_PASSWORD=changeme",
  "DB_PASSWORD=\nDB_HOST=db01.internal",
  "password: <your password>",
  "password: {{ vault_db_password }}",
  "API_KEY=sk-xxxxxxxxxxxxxxxxxxxxxxxx",
  "TOKEN=REPLACE_WITH_TOKEN",
  "password = os.environ['DB_PASSWORD']",
  "const token = process.env.API_TOKEN2;",
  "password = getpass()",
  "Password: ********",
  "PASSWORD_FILE=/run/secrets/db1",
  "PASSWORD_MIN_LENGTH=1024",
  "postgres://user:password@localhost:5432/app",
  "https://shop.test:8443/@ann",
  "Authorization: Bearer <token>",
  "Authorization: Bearer YOUR_ACCESS_TOKEN",
  "Authorization: pending approval",
  "Password: must be at least twelve characters",
  "Password: same as before",
  "Password: sent separately yesterday",
  "Password:\nUsername: ann42",
  "Send the password to ann@corp.test",
  "Send the token to https://hooks.partner.test/in.",
  "Credentials: ann@corp.test",
  '<label for="password_field">Password:</label><input type="password" name="password_field" placeholder="Enter password">',
  "Boarding pass: LH4821X9",
  "Tests pass: 1432",
  "bypass=cache2031",
  "Last login: 2031/04/12 09:15:22",
  "order_id: 7Hq2Lm9Xw4Rt8Zp1",
  "file_id: 1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74",
  "idempotency_key: 7Hq2Lm9Xw4Rt8Zp1",
  "nextPageToken: 7Hq2Lm9Xw4Rt8Zp1",
  "Key: reports/2031/q1a2b3.pdf",
  "See key-2031-roadmap-draft and pat-lee-2031-review.",
  "mkdir -p build2031 && ssh -p 2222 box && docker run -p 8080:80 -u 1000:1000 app",
  "mysql -u root -p shop2031",
  "Set-Cookie: locale=en-GB-oxendict; Domain=shop1a2b3c.corp.test",
  "Chocolate cookies: flour=200grams",
  '{"prompt_tokens":60,"token_details":{"audio":0},"credentials": {"kind": "sso"}}',
  '{\\"prompt_tokens\\":60,\\"total_tokens\\":75}',
  "Your security code\n  **Sender:** the bank",
  "model,tokens\nsmall,1204000",
])("%j holds no credential", (text) => {
  expect(credentials(text)).toEqual([]);
});
