import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Files, Place, Problem, Rules } from "../engine/protocol";
import { useEngine } from "../engine/use_job";
import { editorHelp } from "./editor_help";
import { languageOf } from "./languages";

interface Props {
  files: Files;
  file: string;
  place?: Place;
  problems: Problem[];
  helpRules?: Rules;
  onEdit(file: string, text: string): void;
}

function lineOf(doc: Text, line = 1) {
  return doc.line(Math.max(1, Math.min(line, doc.lines)));
}

function diagnosticOf(doc: Text, problem: Problem): Diagnostic {
  const { from, to, text } = lineOf(doc, problem.line);
  const indent = Math.max(text.search(/\S/), 0);
  return { from: from + indent, to, severity: problem.is_error ? "error" : "warning", message: problem.message };
}

/** Each file has a state of its own, with its cursor and its undo history. Tab leaves the editor. */
export function Editor(props: Props) {
  const { files, file, place, problems } = props;
  const latest = useRef(props);
  latest.current = props;
  const engine = useEngine();
  const parent = useRef<HTMLDivElement>(null);
  const [view] = useState(() => new EditorView());
  const [states] = useState(() => new Map<string, EditorState>());

  function newState() {
    return EditorState.create({
      doc: files[file],
      extensions: [
        [lintGutter(), lineNumbers(), highlightActiveLine(), highlightSpecialChars()],
        [history(), indentOnInput(), bracketMatching(), closeBrackets(), languageOf(file)],
        editorHelp(file, engine, () => latest.current.helpRules),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...closeBracketsKeymap]),
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
        EditorView.contentAttributes.of({ "aria-label": file, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          states.set(file, state);
          if (docChanged) latest.current.onEdit(file, state.doc.toString());
        }),
      ],
    });
  }

  useLayoutEffect(() => {
    parent.current?.append(view.dom);
    return () => view.destroy();
  }, [view]);

  useLayoutEffect(() => {
    for (const path of states.keys()) if (!(path in files)) states.delete(path);
    view.setState(states.get(file) ?? newState());
  }, [file]);

  useLayoutEffect(() => {
    const own = problems.filter((problem) => problem.file === file && problem.line);
    const diagnostics = own.map((problem) => diagnosticOf(view.state.doc, problem));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [problems, file]);

  useLayoutEffect(() => {
    if (!place?.line) return;
    const anchor = lineOf(view.state.doc, place.line).from;
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    view.focus();
  }, [place]);

  return <div class="editor" ref={parent} />;
}

/** Lua to read and copy, numbered as in its file. */
export function Listing({ text, firstLine, label }: { text: string; firstLine: number; label: string }) {
  const parent = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const view = new EditorView({
      doc: text,
      parent: parent.current ?? undefined,
      extensions: [
        lineNumbers({ formatNumber: (line) => String(line + firstLine - 1) }),
        languageOf(".lua"),
        EditorState.readOnly.of(true),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      ],
    });
    return () => view.destroy();
  }, [text, firstLine, label]);
  return <div class="listing" ref={parent} />;
}
