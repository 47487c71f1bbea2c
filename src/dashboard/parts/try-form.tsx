import { useId } from "preact/hooks";
import type { JsonObject, JsonSchema } from "../../core/json.ts";
import { decodePath } from "../../core/paths.ts";
import { endingOf, isFault } from "../../core/usage.ts";
import type { Trial, TrialResult } from "../../node/admin/api-types.ts";
import { api } from "../api.ts";
import { counted, duration } from "../format.ts";
import { onValues, useJob } from "../hooks.ts";
import { Badge, Code, Failure, Loading } from "./basics.tsx";

interface Props {
  name: string;
  schema: JsonSchema;
  /** The page to try it on, for a tool that needs one. */
  path?: string;
  canWrite: boolean;
}

const choicesOf = (schema: JsonSchema): unknown[] | undefined =>
  schema.enum ?? (schema.type === "boolean" ? [true, false] : undefined);

/** Empty fields are left out. All but plain text is typed as JSON. */
export function inputOf(properties: Record<string, JsonSchema>, entered: (name: string) => string): JsonObject {
  const entries = Object.entries(properties).flatMap(([name, schema]) => {
    const text = entered(`input.${name}`);
    if (text === "") return [];
    if (schema.type === "string" && !choicesOf(schema)) return [[name, text]];
    try {
      return [[name, JSON.parse(text)]];
    } catch {
      throw new Error(`${name}: write it as JSON, such as ["a", "b"] or "text".`);
    }
  });
  return Object.fromEntries(entries);
}

export function Field({ name, schema, isRequired }: { name: string; schema: JsonSchema; isRequired: boolean }) {
  const control = { id: useId(), name: `input.${name}`, required: isRequired };
  const choices = choicesOf(schema);
  const isNumber = schema.type === "integer" || schema.type === "number";
  const placeholder = schema.default === undefined ? undefined : `${schema.default}`;
  return (
    <label for={control.id}>
      <span>
        <code>{name}</code> {isRequired && <span class="muted">required</span>}
      </span>
      {choices ? (
        <select {...control}>
          <option value="" />
          {choices.map((choice) => (
            <option key={choice} value={JSON.stringify(choice)}>{`${choice}`}</option>
          ))}
        </select>
      ) : isNumber ? (
        <input {...control} type="number" step="any" placeholder={placeholder} />
      ) : (
        <input {...control} placeholder={schema.type === "string" ? placeholder : "JSON"} />
      )}
      {typeof schema.description === "string" && <span class="muted">{schema.description}</span>}
    </label>
  );
}

export function TryForm({ name, schema, path, canWrite }: Props) {
  const job = useJob<TrialResult>();
  const properties = schema.properties ?? {};
  const submit = onValues((entered) =>
    job.run(() => {
      const onPage = path !== undefined && { path: entered("path"), mayWrite: !!entered("mayWrite") };
      const trial: Trial = { tool: name, input: inputOf(properties, entered), ...onPage };
      return api("try", trial);
    }),
  );
  return (
    <div class="trial">
      <form onSubmit={submit} class="fields" aria-label={`Try ${name}`}>
        {Object.entries(properties).map(([key, property]) => (
          <Field key={key} name={key} schema={property} isRequired={!!schema.required?.includes(key)} />
        ))}
        {path !== undefined && (
          <label>
            On page
            <input name="path" defaultValue={path} required />
            <span class="muted">
              Opened in Chromium on the server, with no cookies. The ids of controls hold from one try to the next, for
              two minutes.
            </span>
          </label>
        )}
        {canWrite && (
          <label class="tick">
            <input type="checkbox" name="mayWrite" /> Allow it to write. If it asks for confirmation, the request is
            really sent.
          </label>
        )}
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={job.isRunning}>
            Run
          </button>
        </div>
        <details>
          <summary>Input schema</summary>
          <Code label={`Schema of ${name}`}>{JSON.stringify(schema, null, 2)}</Code>
        </details>
      </form>
      <div>
        {job.isRunning && <Loading>Running…</Loading>}
        <Failure message={job.error} />
        {job.result && <Result name={name} canWrite={canWrite} {...job.result} />}
        {!job.isRunning && !job.error && !job.result && <p class="placeholder">The result appears here.</p>}
      </div>
    </div>
  );
}

function Result({ name, canWrite, result, ms, outcome, movedTo }: TrialResult & Pick<Props, "name" | "canWrite">) {
  const ending = endingOf({ effect: canWrite ? "write" : "read" }, outcome ?? result).outcome;
  const tone = isFault(ending) ? "bad" : ending === "ok" ? "good" : "warn";
  return (
    <>
      <p class="muted" role="status">
        <Badge tone={tone}>{ending === "ok" ? "Answered" : ending}</Badge> {duration(ms)},{" "}
        {counted(JSON.stringify(result).length, "character")}
      </p>
      <Code label={`Result of ${name}`}>{JSON.stringify(result, null, 2)}</Code>
      {movedTo && (
        <p class="muted">
          The tab is now at {decodePath(movedTo)}.{outcome !== undefined && " There the agent is told:"}
        </p>
      )}
      {outcome !== undefined && <Code label={`Outcome of ${name}`}>{JSON.stringify(outcome, null, 2)}</Code>}
    </>
  );
}
