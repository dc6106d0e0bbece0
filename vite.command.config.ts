import { defineConfig, type Plugin, parseSync, Visitor } from "vite";

/**
 * Node 20 gives each `{ ...a, b }` a hidden class of its own, which slows all code that reads such objects: a tenth of
 * `sluice verify`. A literal that opens with its usual prototype means the same, and does not.
 */
const steadyShapes: Plugin = {
  name: "steady-shapes",
  renderChunk(code, { fileName }) {
    const cuts = [0];
    new Visitor({
      ObjectExpression({ properties: [first, second] }) {
        if (first?.type === "SpreadElement" && second) cuts.push(first.start);
      },
    }).visit(parseSync(fileName, code).program);
    return cuts.map((start, index) => code.slice(start, cuts[index + 1])).join("__proto__: Object.prototype, ");
  },
};

/** The `sluice` command as a few files. Node takes longer to find and link 200 modules than to run them. */
export default defineConfig({
  plugins: [steadyShapes],
  publicDir: false,
  ssr: {
    noExternal: [
      "zod",
      "unbash",
      "@0no-co/graphql.web",
      "tldts",
      "tldts-core",
      "js-yaml",
      "re2js",
      "@noble/hashes",
      "picocolors",
      "commander",
    ],
  },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/command",
    reportCompressedSize: false,
    rolldownOptions: {
      input: {
        main: "src/cli/main.ts",
        worker: "src/eval/worker.ts",
        "verify-worker": "src/cli/verify/verify-worker.ts",
      },
      output: {
        chunkFileNames: "[name]-[hash].js",
        comments: false,
        // Names are kept for stack traces.
        minify: { compress: false, mangle: false },
        codeSplitting: { groups: [{ name: "core", test: /[\\/]src[\\/]core[\\/]/ }] },
      },
    },
  },
});
