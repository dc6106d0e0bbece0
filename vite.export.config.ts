import { fileURLToPath } from "node:url";
import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

const inPage = (name: string): string => fileURLToPath(new URL(`src/ui/review/page/${name}`, import.meta.url));

/** The code of an exported page: one script and one style sheet, which `sluice export` writes into the file. */
export default defineConfig({
  plugins: [react(), tailwindcss()],
  publicDir: false,
  resolve: { alias: [{ find: /^@fontsource-variable\/inter$/, replacement: inPage("font.css") }] },
  build: {
    outDir: "dist/export",
    assetsInlineLimit: () => true,
    cssCodeSplit: false,
    modulePreload: false,
    chunkSizeWarningLimit: 2500,
    rolldownOptions: {
      checks: { moduleLevelDirective: false },
      input: inPage("main.tsx"),
      output: { codeSplitting: false, entryFileNames: "page.js", assetFileNames: "page[extname]" },
    },
  },
});
