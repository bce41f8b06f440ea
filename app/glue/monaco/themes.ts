// Monaco's colours. They match assets/styles/tokens.css, which Monaco cannot read.
import { monaco } from "./api";

const PALETTES = {
  light: {
    base: "vs",
    surface: "#ffffff",
    raised: "#ffffff",
    line: "#f4f6fa",
    border: "#dde1e8",
    selection: "#d3dcff",
    text: "#1b2130",
    muted: "#555e70",
    key: "#2540b8",
    literal: "#8a3ba8",
    accent: "#3350d6",
    error: "#c4262e",
    warning: "#946000",
    added: "#1a9a55",
  },
  dark: {
    base: "vs-dark",
    surface: "#151821",
    raised: "#1e222e",
    line: "#1b1f2b",
    border: "#2d3342",
    selection: "#2d3a6b",
    text: "#e2e6ef",
    muted: "#a2abbd",
    key: "#9db1ff",
    literal: "#dba6f2",
    accent: "#9db1ff",
    error: "#ff8a8a",
    warning: "#ecc060",
    added: "#6fd69c",
  },
} as const;

export function defineThemes(): void {
  for (const [name, palette] of Object.entries(PALETTES)) {
    monaco.editor.defineTheme(name, {
      base: palette.base,
      inherit: false,
      rules: [
        { token: "", foreground: palette.text, background: palette.surface },
        { token: "comment", foreground: palette.muted, fontStyle: "italic" },
        { token: "operators", foreground: palette.muted },
        { token: "delimiter", foreground: palette.muted },
        { token: "type", foreground: palette.key },
        ...["number", "keyword", "namespace", "tag"].map((token) => ({ token, foreground: palette.literal })),
      ],
      colors: {
        focusBorder: palette.accent,
        "editor.background": palette.surface,
        "editor.foreground": palette.text,
        "editor.lineHighlightBackground": palette.line,
        "editor.placeholder.foreground": palette.muted,
        "editor.selectionBackground": palette.selection,
        "editorError.foreground": palette.error,
        "editorWarning.foreground": palette.warning,
        "editorInfo.foreground": palette.accent,
        "diffEditor.insertedLineBackground": `${palette.added}14`,
        "diffEditor.insertedTextBackground": `${palette.added}1c`,
        "diffEditor.removedLineBackground": `${palette.error}18`,
        "diffEditor.removedTextBackground": `${palette.error}20`,
        "editorIndentGuide.background1": `${palette.border}99`,
        "editorIndentGuide.activeBackground1": `${palette.muted}66`,
        "editorLineNumber.foreground": palette.muted,
        "editorLineNumber.activeForeground": palette.text,
        "editorWidget.background": palette.raised,
        "editorWidget.border": palette.border,
        "list.activeSelectionBackground": palette.selection,
        "list.activeSelectionForeground": palette.text,
        "list.focusHighlightForeground": palette.key,
        "list.highlightForeground": palette.key,
        "menu.background": palette.raised,
        "scrollbar.shadow": "#00000000",
        "textLink.foreground": palette.accent,
      },
    });
  }
}
