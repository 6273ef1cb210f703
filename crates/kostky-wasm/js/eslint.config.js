import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

export default [
  { ignores: ["dist", "src/generated"] },
  js.configs.recommended,
  ...ts.configs.strict,
  { languageOptions: { globals: globals.node } },
];
