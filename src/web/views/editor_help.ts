// Completion and hover help in the editor. Lua supplies both.
import { autocompletion, type CompletionContext } from "@codemirror/autocomplete";
import { activateHover, type EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { Engine } from "../engine/engine";
import type { Help, Rules } from "../engine/protocol";

function element(tag: string, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

function helpElement({ title, text }: Help) {
  const pieces = text.split("`").map((piece, index) => (index % 2 === 1 ? element("code", piece) : piece));
  return Object.assign(element("div", element("code", title), element("p", ...pieces)), { className: "help" });
}

export function editorHelp(file: string, engine: Engine, currentRules: () => Rules | undefined) {
  async function complete({ state, pos, explicit }: CompletionContext) {
    const rules = currentRules();
    const before = state.sliceDoc(0, pos);
    if (!rules || !(explicit || /[\w.:"']$/.test(before.slice(-1)))) return null;
    const { answer } = await engine.ask("complete", rules, { file, before });
    if (!answer) return null;
    const options = answer.options.map(({ label, help }) => ({ label, info: help && (() => helpElement(help)) }));
    return { from: pos - answer.word.length, options, validFor: /^\w*$/ };
  }

  async function explain({ state }: EditorView, position: number) {
    const rules = currentRules();
    const range = state.wordAt(position);
    if (!rules || !range) return null;
    // A name such as "mod:vest" is one word in a string or a sheet, and two in a call.
    const line = state.doc.lineAt(position);
    const isText = !file.endsWith(".lua") || state.sliceDoc(line.from, range.from).split('"').length % 2 === 0;
    const end = range.to + (isText ? (state.sliceDoc(range.to, line.to).match(/^:\w+/)?.[0].length ?? 0) : 0);
    const takes = { file, before: state.sliceDoc(0, end), word: state.sliceDoc(range.from, end) };
    const help = (await engine.ask("hover", rules, takes)).answer?.[0];
    return help ? { pos: range.from, end, above: true, create: () => ({ dom: helpElement(help) }) } : null;
  }

  function explainAtCursor(view: EditorView) {
    activateHover(view, view.state.selection.main.head, 1, {
      until: (change) => change.docChanged || !!change.selection,
    });
    return true;
  }

  return [
    autocompletion({ override: [complete], icons: false }),
    hoverTooltip(explain, { hideOnChange: true }),
    keymap.of([{ key: "F1", run: explainAtCursor }]),
  ];
}
