import { inWords } from "../../core/recording.ts";
import { shorten } from "../../core/shorten.ts";
import { Badge } from "../parts/basics.tsx";
import { choicesOf, type Draft, type DraftStep, type Slot, stepOf } from "./draft.ts";

interface Props {
  step: DraftStep;
  draft: Draft;
  onChange(step: DraftStep): void;
  onRemove(): void;
}

export function StepRow({ step, draft, onChange, onRemove }: Props) {
  const number = draft.steps.indexOf(step) + 1;
  const change = (slot: Slot) => (changes: Partial<Slot>) =>
    onChange({ ...step, slots: step.slots.map((other) => (other === slot ? { ...slot, ...changes } : other)) });
  const offered = step.slots.filter(({ isArgument }) => !isArgument);
  return (
    <li class="step">
      <p class="row-title">
        {number}. {inWords(stepOf(step, draft))} {step.isUnsure && <Badge tone="warn">May not be found</Badge>}
      </p>
      <button type="button" aria-label={`Remove step ${number}`} onClick={onRemove}>
        Remove
      </button>
      {step.slots.map(
        (slot) => slot.isArgument && <Argument key={slot.key} slot={slot} number={number} change={change(slot)} />,
      )}
      {offered.length > 0 && (
        <p class="offers">
          <span class="muted">Let the agent give:</span>
          {offered.map((slot) => (
            <button
              key={slot.key}
              type="button"
              aria-label={`Let the agent give ${slot.value} in step ${number}`}
              onClick={() => change(slot)({ isArgument: true })}
            >
              {shorten(slot.value, 30) || "the text"}
            </button>
          ))}
        </p>
      )}
    </li>
  );
}

function Argument({ slot, number, change }: { slot: Slot; number: number; change(changes: Partial<Slot>): void }) {
  const choices = choicesOf(slot.schema);
  return (
    <fieldset class="argument" aria-label={`Argument ${slot.value || slot.title} of step ${number}`}>
      <label>
        Argument
        <input
          value={slot.name}
          required
          pattern="[\w\-]+"
          title="Letters, digits, hyphens and underscores"
          spellcheck={false}
          onInput={(event) => change({ name: event.currentTarget.value })}
        />
      </label>
      <label>
        Shown to the visitor as
        <input value={slot.title} required onInput={(event) => change({ title: event.currentTarget.value })} />
      </label>
      {!choices && (
        <label>
          Hint for the agent
          <input
            value={`${slot.schema.description ?? ""}`}
            onInput={(event) =>
              change({ schema: { ...slot.schema, description: event.currentTarget.value || undefined } })
            }
          />
        </label>
      )}
      <div class="actions">
        {slot.key === "with" && (
          <label class="tick">
            <input
              type="checkbox"
              checked={slot.isRequired}
              onChange={() => change({ isRequired: !slot.isRequired })}
            />{" "}
            Required
          </label>
        )}
        {!slot.isWithheld && (
          <button type="button" onClick={() => change({ isArgument: false })}>
            Keep “{shorten(slot.value, 24)}”
          </button>
        )}
      </div>
      {choices && (
        <label class="tick wide">
          <input
            type="checkbox"
            checked={slot.listsChoices}
            onChange={() => change({ listsChoices: !slot.listsChoices })}
          />
          <span>
            Publish the choices: <span class="muted">{choices.join(", ")}</span>
          </span>
        </label>
      )}
    </fieldset>
  );
}
