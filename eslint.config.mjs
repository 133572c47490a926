// Scripts that a component joins share one scope: `export` what the others use, and name it there in /* global … */.
import js from "@eslint/js";
import globals from "globals";

// Not linted. Take a file off this list when you rewrite it.
const exempt = [
  "assets/figure/figure.js",
  "assets/figure/gallery.js",
  "assets/figure/saving.js",
  "assets/frame/link.js",
  "assets/frame/scrolling.js",
  "assets/frame/typing.js",
  "assets/player/dom.js",
  "assets/player/exporting.js",
  "assets/player/inspector.js",
  "assets/player/model.js",
  "assets/player/partial_tree.js",
  "assets/player/passes.js",
  "assets/player/player.js",
  "assets/player/pseudocode.js",
  "assets/player/timeline.js",
  "assets/player/wording.js",
  "assets/start/round_trip.js",
];

export default [
  { ignores: exempt },
  js.configs.recommended,
  // A page that is opened from a folder may load no modules.
  { files: ["assets/site/*.js", "assets/lessons/framing.js", "assets/live/{device,engine,live_*}.js"], languageOptions: { sourceType: "script" } },
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Users' text stays text: use textContent.",
        })),
      ],
    },
  },
];
