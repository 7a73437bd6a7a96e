// How CodeMirror reads and colours each kind of file.
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lua as lua51 } from "@codemirror/legacy-modes/mode/lua";
import { properties } from "@codemirror/legacy-modes/mode/properties";
import { tags } from "@lezer/highlight";

const lua = StreamLanguage.define({
  ...lua51,
  token(stream, state) {
    const isMethod = stream.string[stream.pos - 1] === ":";
    const style = lua51.token(stream, state);
    if (style !== "variable" && style !== "builtin") return style;
    if (stream.current() === "goto") return "keyword";
    if (isMethod || stream.match(/^\s*\(/, false)) return "variableName.function";
    return stream.match(/^\s*=[^=]/, false) ? "propertyName" : "variable";
  },
});

const sheet = StreamLanguage.define({
  startState: () => ({ isHeader: true }),
  token(stream, state) {
    const { isHeader } = state;
    const isSeparator = stream.eat(/[,;\t]/);
    if (!isSeparator && !stream.match(/^"[^"]*"|^[^,;\t]+/)) stream.next();
    if (stream.eol()) state.isHeader = false;
    if (isSeparator) return "comment";
    return isHeader ? "propertyName" : /^\s*-?[\d.]+%?\s*$/.test(stream.current()) ? "number" : null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: tags.string, color: "var(--code-string)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.comment, color: "var(--muted)" },
  { tag: tags.function(tags.variableName), color: "var(--code-call)" },
  { tag: [tags.propertyName, tags.definition(tags.variableName)], color: "var(--code-field)" },
]);

export function languageOf(file: string) {
  const conf = file.endsWith(".conf") ? StreamLanguage.define(properties) : [];
  const language = /\.[ct]sv$/i.test(file) ? sheet : file.endsWith(".lua") ? lua : conf;
  return [language, syntaxHighlighting(colours)];
}
