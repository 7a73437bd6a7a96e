import type { Files, Place, Rules } from "../engine/protocol";
import { useJob } from "../engine/use_job";
import { Dialog } from "./dialog";
import { Listing } from "./editor";
import { spellPlace } from "./format";

interface Props {
  name: string;
  /** The step of a hit that named it, which tells kinds of one name apart. */
  step?: string;
  rules: Rules;
  editable: Files;
  onGoTo(place: Place): void;
  onClose(): void;
}

export function DefinitionDialog({ name, step, rules, editable, onGoTo, onClose }: Props) {
  const { answer, failure } = useJob("define", rules, { name, step });
  const definition = answer?.definition;

  function link({ file, line }: Partial<Place>) {
    if (!file || !(file in editable)) return <span class="note">{spellPlace({ file, line })}</span>;
    const goThere = () => {
      document.querySelector("dialog")?.close();
      onGoTo({ file, line });
    };
    return (
      <button type="button" class="link" onClick={goThere}>
        {spellPlace({ file, line })}
      </button>
    );
  }

  return (
    <Dialog title={definition ? `${definition.kind} ${definition.name}` : name} onClose={onClose}>
      <p>
        {failure ??
          (answer && !definition ? "This is a setting of the world, and no definition." : definition?.description)}
      </p>
      {definition && (
        <table class="history">
          <thead>
            <tr>
              <th scope="col">Field</th>
              <th scope="col">Value</th>
              <th scope="col">Set by</th>
              <th scope="col">Where</th>
            </tr>
          </thead>
          {definition.fields.map((field) => (
            <tbody>
              {field.history.map((write, index) => (
                <tr>
                  {index === 0 && (
                    <th scope="row" rowSpan={field.history.length}>
                      {field.name}
                    </th>
                  )}
                  <td>
                    {index > 0 && <span class="note">then </span>}
                    <code>{write.value}</code>
                  </td>
                  <td>
                    {write.origin} {write.inherited_from && <span class="note">in {write.inherited_from}</span>}
                  </td>
                  <td>{link(write)}</td>
                </tr>
              ))}
            </tbody>
          ))}
        </table>
      )}
      {definition?.code.map((code) => (
        <>
          <h3>
            {code.title} {link(code)}
          </h3>
          <Listing text={code.text} firstLine={code.line ?? 1} label={code.title} />
        </>
      ))}
    </Dialog>
  );
}
