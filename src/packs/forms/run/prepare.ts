import type { JsonObject } from "../../../core/json.ts";
import type { CallContext } from "../../../core/tool.ts";
import { currentForm, fill } from "../../../dom/forms/fill.ts";
import type { LiveForm } from "../../../dom/forms/read.ts";
import { inTurn } from "../../../dom/forms/timing.ts";
import type { Offer } from "../live/offer.ts";
import { fitReport, splitInput } from "./call.ts";
import { guarded } from "./guard.ts";
import { askForReview } from "./review.ts";

/** Room in a result for all but the report. */
const NOTE_CHARS = 300;

function appendToTexts({ fields }: LiveForm, values: Map<string, unknown>): void {
  for (const { key, control } of fields) {
    const added = values.get(key);
    if (!(control instanceof HTMLTextAreaElement) || typeof added !== "string") continue;
    const { value } = control;
    const separator = value === "" || value.endsWith("\n") || added.startsWith("\n") ? "" : "\n";
    // An agent that repeats a call does not mean to add its text twice.
    const isAdded = value !== control.defaultValue && value.endsWith(added);
    values.set(key, isAdded ? value : value + separator + added);
  }
}

export function prepare(offer: Offer, input: JsonObject, { signal, maxChars }: CallContext) {
  return inTurn(async () => {
    signal.throwIfAborted();
    const found = currentForm(offer.form.element);
    const { values, extra: append } = splitInput(found, input, offer.isEditor ? "append" : undefined);
    if (`${append}` === "true") appendToTexts(found, values);

    const { report, form, attempted } = await guarded(found, true, () =>
      fill(found.element, values, { signal, event: offer.rule?.event }),
    );
    if (report.filled.length > 0) askForReview(form, report.filled);
    const notes = [
      attempted && "The page tried to send the form by itself, and was stopped.",
      report.invalid.length > 0 && "Call again with the invalid fields, or leave them to the visitor.",
      "Nothing was sent. Ask the visitor to review the form and submit it.",
    ];
    return { ...fitReport(report, maxChars - NOTE_CHARS), submitted: false, note: notes.filter(Boolean).join(" ") };
  });
}
