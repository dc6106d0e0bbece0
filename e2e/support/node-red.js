// Serves Node-RED, behind its own login form, on a free loopback port, and prints its address.
import { createServer } from "node:http";
import RED from "node-red";

const [userDir, password] = process.argv.slice(2);
const admin = { username: "admin", permissions: "*" };
const server = createServer((request, response) => RED.httpAdmin(request, response));

RED.init(server, {
  userDir,
  flowFile: "flows.json",
  credentialSecret: false,
  nodesIncludes: ["90-comment.js", "20-inject.js"],
  logging: { console: { level: "error" } },
  // With no palette manager, its editor asks nothing of the internet.
  externalModules: { palette: { allowInstall: false, allowUpload: false } },
  editorTheme: { tours: false, codeEditor: { lib: "ace" } },
  adminAuth: {
    type: "credentials",
    users: async (name) => (name === admin.username ? admin : null),
    authenticate: async (name, given) => (name === admin.username && given === password ? admin : null),
  },
});
await RED.start();
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/`));
