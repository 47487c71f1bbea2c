// Turns the owner's clicks and keys into steps. Each control is described before the page reacts to it.

import { type Access, createAccess } from "../core/access.ts";
import type { RecordedStep, RecorderTask } from "../core/recording.ts";
import type { Step } from "../core/steps.ts";
import { addressOf } from "../dom/actions/controls.ts";
import { type Offer, readOffer } from "../dom/actions/offer.ts";
import { isSecret } from "../dom/actions/view.ts";
import { matches } from "../dom/forms/elements.ts";
import { valueSchema } from "../dom/forms/schema.ts";
import { isSearch, needsConsent } from "../dom/steps/consent.ts";
import { fieldOf } from "../dom/steps/fill.ts";
import type { Hints } from "../dom/steps/locate.ts";
import { labelOf } from "../dom/steps/question.ts";
import { ownText } from "../dom/steps/scope.ts";
import { isTicked, nameOf } from "../dom/tree/names.ts";
import { isPopup, lineOf, type Part } from "../dom/tree/part.ts";
import { describe, describeCell, gridRowOf, overlap } from "./describe.ts";
import { Editing } from "./editing.ts";
import { addStep, type Notes } from "./notes.ts";
import { looksSecret } from "./secrets.ts";
import { dropToggledSelectors, noteBefore } from "./success.ts";

/** The control that an event is meant for, or else the text under the pointer. */
function partAt(path: EventTarget[], { parts }: Offer): Part | undefined {
  const byElement = new Map<unknown, Part>(parts.flatMap((part) => (part.isUnseen ? [] : [[part.element, part]])));
  const label = path.find((at): at is HTMLLabelElement => (at as Element).localName === "label");
  const line = [...path, label?.control].flatMap((at) => byElement.get(at) ?? []);
  return (
    line.find(({ use }) => use) ?? (line[0] && (ownText(line[0]).trim() || gridRowOf(line[0])) ? line[0] : undefined)
  );
}

/** A link to a part of what is open can be opened at once, which saves each call a page load. */
function goesDeeper(part: Part): boolean {
  const url = part.use === "link" ? addressOf(part.element) : undefined;
  const isKept = ([name, value]: [string, string]) => url?.searchParams.get(name) === value;
  const here = location.pathname.replace(/\/$/, "");
  return (
    url?.origin === location.origin &&
    !url.hash &&
    (url.pathname === here
      ? !!location.search && url.search !== location.search
      : here !== "" && url.pathname.startsWith(`${here}/`)) &&
    [...new URLSearchParams(location.search)].every(isKept)
  );
}

export class Capture {
  readonly access: Access;
  readonly #notes: Notes;
  readonly #task: RecorderTask;
  readonly #hints: Hints = {};
  #editing: Editing | undefined;
  /** The last press, which may turn out to have opened a cell for editing. */
  #pressed: { part: Part; recorded: RecordedStep; offer: Offer; isInEditedRow: boolean } | undefined;

  constructor(notes: Notes, task: RecorderTask) {
    this.#notes = notes;
    this.#task = task;
    this.access = createAccess(task.access);
  }

  look(): Promise<Offer> {
    return readOffer(this.#task.rules, this.access);
  }

  /** Adds the field that is being edited, with what it holds now. */
  update(): void {
    if (this.#editing?.update()) addStep(this.#notes, this.#editing.recorded);
  }

  /** Gives what to do if the pointer then goes up where it went down. */
  async beforePress(path: EventTarget[]): Promise<(() => void) | undefined> {
    this.update();
    const offer = await this.look();
    dropToggledSelectors(this.#notes, offer);
    const part = partAt(path, offer);
    const focused = offer.controls.find(({ use, element }) => use === "field" && element.matches(":focus"));
    if (focused && !this.#editing && this.#cellOf(focused)) await this.#edit(focused, offer);
    const editing = this.#editing;
    if (part && editing?.isChoice(part) && part.use !== "field") return () => editing.choose(part);
    if (part?.use === "field") {
      // A menu has a search box of its own.
      if (!editing?.isChoice(part)) await this.#edit(part, offer);
      return undefined;
    }
    const closesMenu = !part?.use && !editing && offer.layers.some(isPopup);
    if (closesMenu) return () => this.#add({ step: { key: "Escape" } }, offer);
    if (!part || this.#isLeftOut(part, offer)) return undefined;
    const recorded =
      part.use === "tick"
        ? await this.#describeTick(part, offer)
        : await describe("press", part, { offer, hints: this.#hints });
    Object.assign(recorded, this.#effectOf(recorded.step, part, offer));
    const row = gridRowOf(part);
    const isInEditedRow =
      !!row && ((!!focused && lineOf(focused).includes(row)) || row.element === this.#hints.lastRow);
    return () => {
      if (this.#notes.needsOpening && !recorded.pick && !recorded.mayWrite && goesDeeper(part)) return;
      // A click on plain words does something only in a row.
      if (!part.use && !recorded.pick && !row) return;
      this.#add(recorded, offer);
      this.#pressed = { part, recorded, offer, isInEditedRow };
    };
  }

  /** Comes before the field changes, and again after. */
  async onInput(path: EventTarget[], hasChanged: boolean): Promise<void> {
    if (!path.includes(this.#editing?.part.element as EventTarget)) {
      const offer = await this.look();
      const part = partAt(path, offer);
      if (part?.use !== "field" || this.#editing?.isChoice(part)) return;
      await this.#edit(part, offer);
    }
    if (!hasChanged || !this.#editing) return;
    const { part, recorded } = this.#editing;
    if (recorded.step.attach) return addStep(this.#notes, { step: recorded.step, mayWrite: true });
    if (path.includes(part.element)) this.#editing.noteTyping();
    this.update();
  }

  /** Enter sends a line or ends its editing, and Escape closes what is in front. */
  async onKey(key: "Enter" | "Escape", path: EventTarget[]): Promise<void> {
    this.update();
    const offer = await this.look();
    const part = partAt(path, offer);
    if (key === "Escape") return void (offer.layers.length > 0 && this.#add({ step: { key } }, offer));
    if (part?.use !== "field") return (await this.beforePress(path))?.();
    if (part.field?.type === "textarea" || this.#isLeftOut(part, offer)) return;
    // With its menu open, the key takes the option that is marked, as a fill does by itself.
    const marked = part.element.getAttribute("aria-activedescendant");
    const option = offer.parts.find(({ element }) => !!marked && element.id === marked);
    if (option) return this.#editing?.choose(option);
    this.#add({ step: { key }, ...this.#effectOf({ key }, part, offer) }, offer);
  }

  #effectOf(step: Step, part: Part, offer: Offer): Pick<RecordedStep, "mayWrite" | "isSearch"> {
    return { mayWrite: needsConsent(step, part, offer, this), isSearch: isSearch(part, offer) };
  }

  #add(recorded: RecordedStep, offer: Offer): void {
    this.update();
    [this.#editing, this.#pressed] = [undefined, undefined];
    addStep(this.#notes, recorded);
    noteBefore(this.#notes, offer);
    this.#hints.known = new Set(offer.controls.map(({ element }) => element));
  }

  #isLeftOut(part: Part, offer: Offer): boolean {
    const label = labelOf(part);
    if (looksSecret(label)) return true;
    if (offer.isOffered(part) && !(part.use === "field" && isSecret(part))) return false;
    this.#notes.leftOut = [...new Set([...this.#notes.leftOut, label])];
    return true;
  }

  /** The press that brought this field up in its own place. */
  #cellOf(field: Part) {
    const pressed = this.#pressed;
    const isNew = !pressed?.offer.parts.some(({ element }) => element === field.element);
    return pressed && isNew && overlap(pressed.part, field) && gridRowOf(field) ? pressed : undefined;
  }

  async #edit(field: Part, offer: Offer): Promise<void> {
    if (this.#editing?.part.element === field.element) return;
    this.update();
    this.#editing = undefined;
    if (this.#isLeftOut(field, offer)) return;
    const [scene, pressed] = [{ offer, hints: this.#hints }, this.#cellOf(field)];
    const cell =
      pressed || !nameOf(field) ? await describeCell(field, scene, pressed?.isInEditedRow ?? true) : undefined;
    if (cell && pressed) this.#notes.steps = this.#notes.steps.filter((step) => step !== pressed.recorded);
    const recorded =
      cell ?? (await describe(matches(field.element, "[type=file i]") ? "attach" : "fill", field, scene));
    Object.assign(recorded, this.#effectOf(recorded.step, field, offer));
    this.#editing = new Editing(field, recorded, (pressed?.offer ?? offer).parts, !!cell);
    this.#pressed = undefined;
    noteBefore(this.#notes, offer);
    Object.assign(this.#hints, { lastField: field.element, lastRow: gridRowOf(field)?.element });
  }

  async #describeTick(tick: Part, offer: Offer): Promise<RecordedStep> {
    const [scene, field] = [{ offer, hints: this.#hints }, fieldOf(tick)];
    if (tick.role === "radio" && field.choices && field.label) {
      const { step, ...group } = await describe(
        "fill",
        tick,
        scene,
        field.label,
        field.choices.map(({ element }) => element),
      );
      return { ...group, step: { ...step, with: nameOf(tick), selector: undefined }, schema: valueSchema(field) };
    }
    const { step, ...rest } = await describe("fill", tick, scene);
    const isOn = tick.role.endsWith("radio") || isTicked(tick) !== true;
    return { ...rest, step: { ...step, with: `${isOn}` }, schema: rest.pick ? undefined : { type: "boolean" } };
  }
}
