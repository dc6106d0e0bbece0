import { defineConfig } from "vite";

/** The `sluice` command as a few files. Node takes longer to find and link 200 modules than to run them. */
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: ["zod", "tldts", "tldts-core", "js-yaml", "re2js", "@noble/hashes", "picocolors"] },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/command",
    reportCompressedSize: false,
    rolldownOptions: {
      input: { main: "src/cli/main.ts", worker: "src/eval/worker.ts" },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
