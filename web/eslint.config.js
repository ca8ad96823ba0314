import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  // Emscripten's libraries are in a dialect of their own.
  { ignores: ["engine/", "libraries/"] },
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-undef": "off",
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  // Its devices share an asynchronous interface, which some of them meet at once.
  { files: ["src/storage/worker/**"], rules: { "@typescript-eslint/require-await": "off" } },
);
