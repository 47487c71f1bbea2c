// One field that the owner works on, by typing, or in its menu or calendar. All of that becomes one step.

import { fold } from "../core/phrases.ts";
import type { RecordedStep } from "../core/recording.ts";
import { valueIn } from "../dom/actions/view.ts";
import { attributeOf, matches } from "../dom/forms/elements.ts";
import { valueSchema } from "../dom/forms/schema.ts";
import { fieldOf } from "../dom/steps/fill.ts";
import { labelOf } from "../dom/steps/question.ts";
import { lineOf, type Part } from "../dom/tree/part.ts";
import { looksSecret, namesSecret } from "./secrets.ts";

export class Editing {
  readonly part: Part;
  readonly recorded: RecordedStep;
  /** What floated over the page before, and so is no menu of this field. */
  readonly #floating: Set<Element>;
  readonly #before: string;
  readonly #isSecret: boolean;
  readonly #hasMenu: boolean;
  #typed: string | undefined;
  #chosen: Part | undefined;

  /** `isCell` says that the field is there only while it is edited. */
  constructor(part: Part, recorded: RecordedStep, earlier: Part[], isCell: boolean) {
    const field = fieldOf(part);
    this.part = part;
    this.recorded = { ...recorded, schema: valueSchema(field) };
    this.#floating = new Set(earlier.flatMap(({ isFloating, element }) => (isFloating ? [element] : [])));
    this.#before = valueIn(part);
    this.#isSecret = namesSecret(`${recorded.step.fill} ${attributeOf(part.element, "name") ?? ""}`);
    this.#hasMenu = isCell || !!field.widget || matches(part.element, "[aria-autocomplete],[aria-haspopup],[readonly]");
  }

  /** Whether a press on this part chooses the field's value. */
  isChoice(part: Part): boolean {
    const isItsPopup = ({ isFloating, element }: Part) =>
      isFloating && !this.#floating.has(element) && !element.contains(this.part.element);
    const isSuggested = !!this.#typed && fold(labelOf(part)).includes(fold(this.#typed));
    return (
      lineOf(part).some(({ role }) => role === "option") ||
      (lineOf(part).some(isItsPopup) && (this.#hasMenu || isSuggested))
    );
  }

  choose(part: Part): void {
    this.#chosen = part;
  }

  noteTyping(): void {
    [this.#typed, this.#chosen] = [valueIn(this.part), undefined];
  }

  /** Brings the step up to date. False while the owner has changed nothing. */
  update(): boolean {
    const shown = this.part.element.isConnected ? valueIn(this.part) : undefined;
    // A calendar writes the whole day into the field, and a menu's option is named by its label.
    const isWritten = shown && shown !== this.#before && shown !== this.#typed && this.#chosen?.role !== "option";
    const chosen = this.#chosen && labelOf(this.#chosen);
    const isNew = !!this.#typed && /["“«]/.test(chosen ?? "");
    // A page empties a field once it is sent. An editor in a script fires no event that tells its text.
    const value =
      chosen && !isWritten && !isNew
        ? chosen
        : chosen && isWritten
          ? shown
          : this.part.field?.widget === "editor" && shown && shown !== this.#before
            ? shown
            : this.#typed;
    if (value === undefined) return false;
    const kept = this.#before.trimEnd();
    const append =
      this.part.field?.type === "textarea" && kept !== "" && value.startsWith(kept) && value.trim() !== kept.trim();
    const text = append ? value.slice(kept.length).replace(/^\n+/, "") : value;
    this.recorded.isWithheld = this.#isSecret || looksSecret(text) || undefined;
    Object.assign(this.recorded.step, { with: this.recorded.isWithheld ? "" : text, append: append || undefined });
    return true;
  }
}
