import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

export default defineConfig([
  js.configs.recommended,
  { files: ["main.js", "village.js", "bench/page.js"], languageOptions: { globals: globals.browser } },
  { files: ["bench/versus.js", "test/*.js"], languageOptions: { globals: globals.nodeBuiltin } },
  // This test also defines functions that run in the page.
  { files: ["test/village.test.js"], languageOptions: { globals: globals.browser } },
]);
