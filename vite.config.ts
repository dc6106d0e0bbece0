import tailwindcss from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react(), tailwindcss()],
  build: {
    outDir: "dist/workbench",
    chunkSizeWarningLimit: 1500,
    // A dependency's "use no memo" speaks to the React Compiler, which this build does not use.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
});
