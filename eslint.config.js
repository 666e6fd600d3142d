import js from "@eslint/js"
import globals from "globals"

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Bokeh: "readonly" } },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "TaggedTemplateExpression[tag.name='t']:not(:function TaggedTemplateExpression)",
          message: "The page has no language yet when a module is loaded. Put this text in a function.",
        },
        {
          selector: ":matches(Literal[value=/^[A-Z][a-z]+ [a-z]/], :not(TaggedTemplateExpression) > TemplateLiteral > TemplateElement[value.raw=/^[A-Z][a-z]+ [a-z]/]):not(NewExpression[callee.name=/Error$/] *)",
          message: "Tag words for the reader with t, from say.js, so that they can be translated.",
        },
      ],

      eqeqeq: ["error", "smart"],
      "no-empty": ["error", { allowEmptyCatch: true }],
      "no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  { files: ["assets/standalone/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node }, rules: { "no-restricted-syntax": "off" } },
]
