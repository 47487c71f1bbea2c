import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Change, ShownRow } from "../../node/admin/api-types.ts";
import { onValues, type ScreenProps, useJob } from "../hooks.ts";
import { Failure, Switch } from "./basics.tsx";

interface Props {
  screen: ScreenProps;
  /** The button's word, and what it acts on. */
  verb: string;
  subject: string;
  fields: { name: string; label: string; value: string; hint?: string; isLong?: boolean }[];
  changeOf(entered: (name: string) => string): Change;
}

/** A button that opens a small form, whose values are saved to the config. */
export function EditButton(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" aria-label={`${props.verb} ${props.subject}`} onClick={() => setOpen(true)}>
        {props.verb}
      </button>
      {isOpen && <EditDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function EditDialog({ screen, verb, subject, fields, changeOf, onClose }: Props & { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  // As they were when the form opened: a hand edit since then must not be overwritten unseen.
  const [opened] = useState({ revision: screen.state.config.revision, fields });
  const job = useJob();
  const id = useId();
  useEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  // After a refusal the owner has been told, and saves over the file as it is now.
  const revision = job.error ? screen.state.config.revision : opened.revision;
  const submit = onValues((entered) => job.run(() => screen.save(changeOf(entered), revision).then(close)));
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby={id}>
      <form onSubmit={submit} class="fields">
        <h2 id={id}>
          {verb} {subject}
        </h2>
        {opened.fields.map(({ name, label, value, hint, isLong }) => (
          <label key={name} for={id + name}>
            {label}
            {isLong ? (
              <textarea id={id + name} name={name} rows={4} defaultValue={value} />
            ) : (
              <input id={id + name} name={name} defaultValue={value} />
            )}
            {hint && <span class="muted">{hint}</span>}
          </label>
        ))}
        <Failure message={job.error} />
        <div class="actions">
          <button type="submit" class="primary">
            Save
          </button>
          <button type="button" onClick={close}>
            Cancel
          </button>
        </div>
      </form>
    </dialog>
  );
}

/** Renames, redescribes and hides any tool, by its id. With `row`, only that one of the things that share the id. */
export function ToolControls({ screen, id, row }: { screen: ScreenProps; id: string; row?: ShownRow }) {
  const { name = id, description = "", hidden } = screen.state.overrides[id] ?? {};
  const subject = row?.place ? `${name} ${row.place}` : name;
  const fields = [
    { name: "name", label: "Name", value: name, hint: "Letters, digits, dots, hyphens and underscores." },
    {
      name: "description",
      label: "Description",
      value: description,
      hint: "Leave it empty for the usual one.",
      isLong: true,
    },
  ];
  return (
    <>
      <EditButton
        screen={screen}
        verb="Rename"
        subject={subject}
        fields={fields}
        changeOf={(entered) => ({
          set: "toolText",
          id,
          row: row?.id,
          name: entered("name"),
          description: entered("description"),
        })}
      />
      <Switch
        label={`Offer ${subject}`}
        on={!hidden}
        onChange={(on) => screen.change({ set: "tool", id, row: row?.id, on })}
      />
    </>
  );
}
