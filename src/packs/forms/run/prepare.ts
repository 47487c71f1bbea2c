import type { ActionRules } from "../../../core/action-rules.ts";
import type { JsonObject } from "../../../core/json.ts";
import type { PageContext } from "../../../core/page-pack.ts";
import { jsonLength } from "../../../core/paging.ts";
import { shorten } from "../../../core/shorten.ts";
import { currentForm } from "../../../dom/forms/fill.ts";
import type { LiveForm } from "../../../dom/forms/read.ts";
import { inTurn } from "../../../dom/forms/timing.ts";
import { readValue } from "../../../dom/forms/values.ts";
import type { Offer } from "../live/offer.ts";
import { fitReport, splitInput } from "./call.ts";
import { fillGuarded } from "./guard.ts";
import { askForReview } from "./review.ts";

/** Room in a result for all but the report. */
const NOTE_CHARS = 500;
const MAX_TARGET_CHARS = 60;
const MAX_BUTTONS = 6;

function appendToTexts({ fields }: LiveForm, values: Map<string, unknown>): void {
  for (const field of fields) {
    const [added, value] = [values.get(field.key), `${readValue(field)}`];
    if (field.type !== "textarea" || typeof added !== "string") continue;
    const separator = value === "" || value.endsWith("\n") || added.startsWith("\n") ? "" : "\n";
    // An agent that repeats a call does not mean to add its text twice.
    const isAdded = value !== Reflect.get(field.control, "defaultValue") && value.endsWith(added);
    values.set(field.key, isAdded ? value : value + separator + added);
  }
}

/** The form's buttons that the actions pack would press, and the name of its tool. */
async function pressable(form: LiveForm, context: PageContext) {
  const runner = context.offered("run_page_action");
  if (!runner) return undefined;
  const { offerButtons } = await import("../../../dom/actions/offer.ts");
  const buttons = (await offerButtons(form, runner.settings as ActionRules, context.access)).slice(0, MAX_BUTTONS);
  return buttons.length > 0 ? { tool: runner.name, buttons } : undefined;
}

export function prepare(offer: Offer, input: JsonObject, context: PageContext) {
  const { signal, maxChars } = context;
  return inTurn(async () => {
    signal.throwIfAborted();
    const found = currentForm(offer.form.element);
    const { values, extra: append } = splitInput(found, input, offer.isEditor ? "append" : undefined);
    if (`${append}` === "true") appendToTexts(found, values);

    const { report, form, deed, isOvertaken } = await fillGuarded(found, values, context, { event: offer.rule?.event });
    if (isOvertaken) {
      const note = "The visitor pressed the form's button meanwhile, so it may have been sent. Read the page.";
      return { ...fitReport(report, maxChars - NOTE_CHARS), submitted: false, note };
    }
    if (report.filled.length > 0) askForReview(form, report, deed);
    const sent = shorten([...deed.sent].join(", "), MAX_TARGET_CHARS);
    const { tool, buttons } = (await pressable(form, context)) ?? {};
    const notes = [
      deed.hasTriedLeaving && "The page tried to send the form by itself, and was stopped.",
      report.invalid.length > 0 && "Call again with the invalid fields, or leave them to the visitor.",
      sent ? `The page sent ${sent}, which the visitor allowed. The form is not submitted.` : "Nothing was sent.",
      "Ask the visitor to review the form and submit it.",
      tool && `Or press a button with ${tool}, which asks them.`,
    ];
    return {
      ...fitReport(report, maxChars - NOTE_CHARS - jsonLength(buttons ?? [])),
      ...(buttons && { buttons }),
      submitted: false,
      note: notes.filter(Boolean).join(" "),
    };
  });
}
