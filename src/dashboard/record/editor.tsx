import { useState } from "preact/hooks";
import { isFailure } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import type { RecorderRequest, RecorderStatus } from "../../node/admin/api-types.ts";
import { onValues, type ScreenProps, useJob } from "../hooks.ts";
import { Badge, Card, Code, Failure, Notice } from "../parts/basics.tsx";
import { Field, inputOf } from "../parts/try-form.tsx";
import { argumentsOf, type Draft, descriptionOf, toolOf, withoutStep } from "./draft.ts";
import { propose, signsOfSuccess } from "./propose.ts";
import { StepRow } from "./step-row.tsx";
import { Waiting } from "./waiting.tsx";

interface Props {
  screen: ScreenProps;
  status: RecorderStatus;
  recorded: NonNullable<RecorderStatus["recorded"]>;
  start(request: RecorderRequest): Promise<void>;
  cancel(all: boolean): Promise<void>;
  onSaved(name: string): void;
}

type TextKey = "name" | "title" | "description" | "expectText" | "expectUrl" | "query";

/** Edits outlast a look at another screen. */
let kept: { id: string; draft: Draft } | undefined;

/** A try says nothing of a tool that has been changed since. */
let lastTried: string | undefined;

export function Editor(props: Props) {
  const { screen, recorded, cancel, onSaved } = props;
  const { recording, id } = recorded;
  const [draft, setDraft] = useState(() => (kept?.id === id ? kept.draft : propose(recording)));
  kept = { id, draft };
  const saving = useJob();
  const tool = toolOf(draft);
  const name = draft.name.trim();
  const replaces = screen.state.tools.some((other) => other.id === name && other.pack === "custom");
  const text = (key: TextKey) => ({
    value: draft[key],
    onInput: (event: { currentTarget: { value: string } }) => setDraft({ ...draft, [key]: event.currentTarget.value }),
  });
  const save = onValues(() =>
    saving.run(async () => {
      await screen.save({ set: "customTool", id: name, tool, replaces }, screen.state.config.revision);
      await cancel(true);
      onSaved(name);
    }),
  );

  return (
    <>
      <form id="recorded" onSubmit={save} class="stack">
        <Card
          title="Steps"
          note="The agent gives each argument, and your own text is not saved. Press Keep to save your text in its place. Arguments with the same name are one argument."
        >
          {recording.leftOut.length > 0 && (
            <Notice tone="warn" title="Not recorded">
              Signing in, paying, secrets and what you have hidden stay with the visitor: {recording.leftOut.join(", ")}
              .
            </Notice>
          )}
          <ol class="steps">
            {draft.steps.map((step, i) => (
              <StepRow
                key={i}
                step={step}
                draft={draft}
                onChange={(changed) => setDraft({ ...draft, steps: draft.steps.with(i, changed) })}
                onRemove={() => setDraft(withoutStep(draft, step))}
              />
            ))}
          </ol>
        </Card>
        <Card title="The tool">
          <div class="columns">
            <div class="fields">
              <label>
                Name
                <input {...text("name")} required spellcheck={false} />
              </label>
              <label>
                Title, which heads the visitor's prompt
                <input {...text("title")} />
              </label>
              <label>
                Description, which tells agents when to use it
                <textarea {...text("description")} value={descriptionOf(draft)} required rows={3} />
              </label>
            </div>
            <div class="fields">
              <label>
                What it does
                <select
                  value={draft.effect}
                  onChange={(event) => setDraft({ ...draft, effect: event.currentTarget.value as Draft["effect"] })}
                >
                  <option value="write">It changes something</option>
                  <option value="read">It only reads</option>
                </select>
              </label>
              <label>
                On success, the page says
                <input {...text("expectText")} list="signs" placeholder="Anything" />
                <datalist id="signs">
                  {signsOfSuccess(recording).map((sign) => (
                    <option key={sign} value={sign} />
                  ))}
                </datalist>
                {argumentsOf(draft).some(({ value }) => value && draft.expectText.includes(value)) && (
                  <span class="muted">
                    Where this has the text that you entered, the tool looks for the agent's text.
                  </span>
                )}
              </label>
              <label>
                On success, the address is
                <input {...text("expectUrl")} placeholder="Any" spellcheck={false} />
              </label>
              {(draft.effect === "read" || draft.query) && (
                <label>
                  Return only the lines with
                  <input {...text("query")} placeholder="The whole screen" />
                </label>
              )}
            </div>
          </div>
        </Card>
      </form>
      <Trial {...props} draft={draft} />
      <Card title="Save it">
        <Notice tone="warn" title="Every visitor's browser can download this">
          It is saved in the part of your config that reaches browsers. Check that no kept value, label or choice is
          private.
        </Notice>
        <details>
          <summary>Show it as it is saved</summary>
          <Code label="The tool as JSON">{JSON.stringify({ [name]: tool }, null, 2)}</Code>
        </details>
        <Failure message={saving.error} />
        <div class="actions">
          <button type="submit" form="recorded" class="primary" aria-disabled={saving.isRunning}>
            {replaces ? `Replace ${name}` : "Save the tool"}
          </button>
          <button type="button" onClick={() => confirm("Discard this recording?") && saving.run(() => cancel(true))}>
            Discard
          </button>
        </div>
      </Card>
    </>
  );
}

function Trial({ draft, status, recorded, start, cancel }: Props & { draft: Draft }) {
  const job = useJob();
  const tool = toolOf(draft);
  const { properties = {}, required } = tool.inputSchema ?? {};
  const behaviour = JSON.stringify([tool.steps, tool.expect, tool.effect, tool.query]);
  const submit = onValues((entered) =>
    job.run(() => {
      lastTried = behaviour;
      const trial = { name: draft.name.trim(), tool, input: inputOf(properties, entered) };
      return start({ path: recorded.start, origin: recorded.origin, trial });
    }),
  );
  const tried = lastTried === behaviour ? status.tried : undefined;
  const result = tried?.result;
  const hasWorked = isObject(result) && result.status === "done";
  return (
    <Card
      title="Try it"
      note={`It runs in a new tab, signed in as you are.${draft.effect === "write" ? " If you allow it there, the change is real." : ""}`}
    >
      <div class="columns">
        <form onSubmit={submit} class="fields" aria-label="Try the tool">
          {Object.entries(properties).map(([name, schema]) => (
            <Field key={name} name={name} schema={schema} isRequired={!!required?.includes(name)} />
          ))}
          <div class="actions">
            <button type="submit">Try the tool</button>
          </div>
        </form>
        <div>
          <Failure message={job.error} />
          {status.waitsFor && (
            <Waiting link={status.waitsFor.link} onCancel={() => job.run(() => cancel(false))}>
              It is running in the other tab.
            </Waiting>
          )}
          {tried && (
            <>
              <p role="status">
                <Badge tone={hasWorked ? "good" : "bad"}>{hasWorked ? "It worked" : "It did not finish"}</Badge>{" "}
                {isFailure(result) ? result.error.message : isObject(result) && `${result.reason ?? ""}`}
              </p>
              <Code label="What the agent gets">{JSON.stringify(result, null, 2)}</Code>
            </>
          )}
          {!tried && !status.waitsFor && <p class="placeholder">What the agent gets appears here.</p>}
        </div>
      </div>
    </Card>
  );
}
