import js from "@eslint/js";
import ts from "typescript-eslint";

export default [
  { ignores: ["*/dist"] },
  js.configs.recommended,
  ...ts.configs.strict,
  { files: ["*/scripts/**"], languageOptions: { globals: { console: "readonly", process: "readonly", URL: "readonly" } } },
];
