/** Each folder may import only the folders listed for it. */
const mayImport = {
  core: [],
  formats: ["core"],
  review: ["core", "formats"],
  models: ["core", "formats"],
  evidence: ["core", "formats", "models"],
  worlds: ["core", "formats", "evidence"],
  agents: ["core", "formats", "models", "evidence", "worlds"],
  mcp: ["core", "formats", "worlds", "agents"],
  eval: ["core", "formats", "models", "evidence", "worlds", "agents"],
  campaign: ["core", "formats", "models", "evidence", "worlds", "agents", "eval"],
  server: ["core", "formats", "review", "models", "evidence", "worlds", "agents", "eval", "campaign"],
  cli: ["core", "formats", "review", "models", "evidence", "worlds", "agents", "mcp", "eval", "campaign", "server"],
};

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([folder, allowed]) => ({
      name: `${folder}-imports-one-way`,
      severity: "error",
      from: { path: `^src/${folder}/` },
      to: { path: "^src/", pathNot: `^src/(${[folder, ...allowed].join("|")})/` },
    })),
    {
      name: "browser-code-needs-no-node",
      severity: "error",
      from: { path: "^src/(core|ui)/" },
      to: {
        path: "^(node:)?(fs|path|os|crypto|net|http|child_process|worker_threads|zlib|url|util|buffer)(/|$)",
        reachable: true,
      },
    },
    {
      name: "ui-uses-the-api",
      comment: "Types of the server's routes are erased before this check, so they may be imported.",
      severity: "error",
      from: { path: "^src/ui/" },
      to: { path: "^src/(models|evidence|worlds|agents|mcp|server|cli)/" },
    },
    {
      name: "rules-read-no-prose",
      comment: "A rule is given facts. What needs a language or a pattern is read before, by a reader or a detector.",
      severity: "error",
      from: { path: "^src/core/rules/" },
      to: {
        path: "^src/core/(warrant/reader/|detect/|describe/(gui|http|pages)/|language/(?!deeds))",
        reachable: true,
      },
    },
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    exclude: { path: "\\.test\\.tsx?$|/testing/" },
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
