import type { ConsoleLine, Files, Place, Problem, Rules } from "../engine/protocol";
import { findMods, isPlan, TEXT_FILE } from "../work/layout.js";
import type { Work } from "../work/work";
import { Editor } from "./editor";
import { count, spellPlace } from "./format";

interface Props {
  work: Work;
  helpRules?: Rules;
  madePlan?: string;
  problems: Problem[];
  printed: ConsoleLine[];
  place?: Place;
  onGoTo(place: Place): void;
  onEdit(edited: (files: Files) => Files): void;
  onPlan(plan: string | undefined): void;
}

const MAX_PRINTED = 20;
const TAB_ORDER = [/(^|\/)init\.lua$/, /\.csv$/, /\.lua$/, /./];

function Problems({ work, problems, printed, onGoTo }: Props) {
  const errors = problems.filter((problem) => problem.is_error).length;
  const counts = `${count(errors, "error")}, ${count(problems.length - errors, "warning")}`;
  return (
    <section class="problems" aria-label="Problems" tabIndex={0}>
      <h2 aria-live="polite">{problems.length > 0 ? counts : "✓ No problems"}</h2>
      <ul>
        {problems.map(({ is_error, file, line, message }) => (
          <li class={is_error ? "is-error" : "is-warning"}>
            <b>{is_error ? "Error" : "Warning"}</b>{" "}
            {file && file in work.files ? (
              <button type="button" class="link" onClick={() => onGoTo({ file, line })}>
                {spellPlace({ file, line })}
              </button>
            ) : (
              spellPlace({ file, line })
            )}{" "}
            {message}
          </li>
        ))}
        {printed.slice(0, MAX_PRINTED).map(({ text }) => (
          <li>
            <b>Printed</b> <samp>{text}</samp>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function FilesPane(props: Props) {
  const { work, madePlan, problems, place, onGoTo, onEdit, onPlan } = props;
  const rank = (path: string) => TAB_ORDER.findIndex((pattern) => pattern.test(path));
  const paths = Object.keys(work.files).sort((left, right) => rank(left) - rank(right) || left.localeCompare(right));
  const file = place && place.file in work.files ? place.file : (paths[0] ?? "");
  const mods = findMods(paths, work.plan);
  const folderOf = (path: string) => mods.find((mod) => path.startsWith(`${mod}/`));
  const folder = folderOf(file) ?? mods.find((mod) => !mod.endsWith(".lua"));
  const labelOf = (path: string) =>
    mods.length > 1 ? path : folderOf(path) ? path.slice(`${mods[0]}/`.length) : path.replace(/^.*\//, "");

  function add(name: string, text: string) {
    const path = folder ? `${folder}/${name}` : name;
    onEdit((files) => ({ [path]: text, ...files }));
    if (isPlan(path, text)) onPlan(path);
    onGoTo({ file: path });
  }

  function askForFile(question = "Name the new file, such as armor.csv or parts/plates.lua") {
    const name = prompt(question)?.trim();
    if (!name) return;
    if (TEXT_FILE.test(name) && /^(\w[\w .-]*\/)*\w[\w .-]*$/.test(name))
      add(name, (name === "balance.lua" && madePlan) || "");
    else askForFile("A file’s name has letters, digits and dashes, and ends in .lua, .csv or .conf");
  }

  function remove() {
    if (!confirm(`Delete ${file} from this draft?`)) return;
    onEdit(({ [file]: _, ...rest }) => rest);
    if (file === work.plan) onPlan(undefined);
  }

  return (
    <section class="files" aria-label="Files">
      <nav aria-label="Files">
        {paths.map((path) => {
          const own = problems.filter((problem) => problem.file === path);
          return (
            <button
              key={path}
              type="button"
              class="tab"
              aria-current={path === file}
              onClick={() => onGoTo({ file: path })}
            >
              {labelOf(path)}
              {own.length > 0 && (
                <span class={own.some((problem) => problem.is_error) ? "badge is-error" : "badge is-warning"}>
                  {own.length}
                  <span class="unseen"> problems</span>
                </span>
              )}
            </button>
          );
        })}
        {madePlan && !work.plan && (
          <button
            type="button"
            class="tab"
            title="Write the heat map’s targets and attacks to a file"
            onClick={() => add("balance.lua", madePlan)}
          >
            + balance.lua
          </button>
        )}
        {rank(file) > 0 && !mods.includes(file) && (
          <button
            type="button"
            class="quiet icon"
            aria-label="Delete this file"
            title="Delete this file"
            onClick={remove}
          >
            −
          </button>
        )}
        <button type="button" class="quiet icon" aria-label="New file" title="New file" onClick={() => askForFile()}>
          +
        </button>
      </nav>
      <Editor
        files={work.files}
        file={file}
        place={place}
        problems={problems}
        helpRules={props.helpRules}
        onEdit={(path, text) => onEdit((files) => ({ ...files, [path]: text }))}
      />
      <Problems {...props} />
    </section>
  );
}
