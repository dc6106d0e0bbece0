import { defineConfig } from "vite";

/** The code that a campaign runs inside a page: to plant, to paint a screenshot, and to list the slots. */
export default defineConfig({
  publicDir: false,
  build: {
    outDir: "dist/plant",
    lib: {
      entry: "src/ui/campaigns/plant/main.ts",
      name: "sluicePlant",
      formats: ["iife"],
      fileName: () => "plant.js",
    },
  },
});
