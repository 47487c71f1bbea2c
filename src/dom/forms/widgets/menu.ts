// Works a scripted menu as a visitor does: opens it, finds the option, and presses that.

import { fold } from "../../../core/phrases.ts";
import type { Field } from "../../../text/forms/fields.ts";
import { OPTION_SELECTOR } from "../../../text/forms/libraries.ts";
import { dispatch, focus, press, pressKey, typeInto } from "../../press.ts";
import { until } from "../../until.ts";
import { notAChoice, quote } from "../choices.ts";
import { documentOf, isTag, parentOf, rootOf, selectAll } from "../elements.ts";
import { nextTask } from "../timing.ts";
import { leave } from "../values.ts";
import { isDrawn, isSeen } from "../visibility.ts";
import { isTextBox, shownInMenu } from "./shown.ts";

const OPEN_MS = 1000;
/** Options may come from a server, after a pause in the typing. */
const SEARCH_MS = 2500;
const CLOSE_MS = 600;
/** A menu that insists on a choice clears other text this soon after it is left. */
const CLEAR_MS = 400;
/** A long list draws only the options in view. */
const SCROLLING = { steps: 200, drawMs: 150 };
const MAX_REMOVALS = 50;

const labelOf = (option: HTMLElement) => (option.innerText.trim().split("\n")[0] ?? "").trim();
const lookAlike = (a: string, b: string) => fold(a) === fold(b);
const isAmong = (labels: string[], text: string) => labels.some((label) => lookAlike(label, text));
const opens = (handle: Element, list: Element) =>
  ["aria-controls", "aria-owns"].some((name) => handle.getAttribute(name)?.split(/\s+/).includes(list.id));

class Menu {
  readonly #field: Field<Element>;
  /** Options that the page shows anyway are another list's. */
  readonly #foreign: Set<Element>;
  /** The page's other menus. One may open at any time, as when a search that it put off comes due. */
  readonly #neighbours: Element[];
  readonly seen = new Set<string>();

  constructor(field: Field<Element>) {
    this.#field = field;
    const isOpen = this.#isExpanded();
    this.#foreign = new Set(isOpen ? [] : this.#onPage(OPTION_SELECTOR).filter((option) => isSeen(option)));
    this.#neighbours = isOpen
      ? []
      : this.#onPage("[role=combobox]").filter((other) => isDrawn(other) && !field.control.contains(other));
  }

  get shown(): string[] {
    return shownInMenu(this.#field);
  }

  get #handle(): Element {
    const { control } = this.#field;
    if (control.matches("[role=combobox]")) return control;
    const parts = selectAll(control, "[role=combobox]");
    // A bare wrapper hears no press. The text box in it does, though it be out of sight while a choice shows.
    const boxes = control.hasAttribute("aria-expanded") ? [] : selectAll(control, "input").filter(isTextBox);
    return parts.find((part) => isSeen(part)) ?? [...parts, ...boxes].find(isDrawn) ?? control;
  }

  /** Some menus have their text box in the list that opens. */
  get #textBox(): HTMLInputElement | undefined {
    const { control } = this.#field;
    const focused = rootOf(control).activeElement;
    const isOwn =
      !!focused &&
      !focused.getAttribute("name") &&
      !this.#neighbours.includes(focused) &&
      focused.matches("[aria-controls],[aria-autocomplete],[type=search]");
    return [control, ...selectAll(control, "input"), ...(isOwn ? [focused] : [])].find(isTextBox);
  }

  #isExpanded(): boolean {
    return this.#handle.getAttribute("aria-expanded") === "true";
  }

  #onPage(selector: string): HTMLElement[] {
    const { control } = this.#field;
    const roots = new Set([rootOf(control), documentOf(control)]);
    return [...roots].flatMap((root) => [...root.querySelectorAll<HTMLElement>(selector)]);
  }

  #isForeign(option: Element): boolean {
    const list = option.closest("[role=listbox][id]");
    const isNeighbours = !!list && !opens(this.#handle, list) && this.#neighbours.some((other) => opens(other, list));
    return isNeighbours || this.#foreign.has(option);
  }

  options(): HTMLElement[] {
    const options = this.#onPage(OPTION_SELECTOR).filter(
      (option) =>
        isSeen(option) &&
        !this.#isForeign(option) &&
        !option.matches("[aria-disabled=true],[class*=disabled]") &&
        labelOf(option),
    );
    for (const option of options) this.seen.add(labelOf(option));
    return options;
  }

  async open(): Promise<void> {
    const isOpen = () => this.options().length > 0;
    if (isOpen()) return;
    press(this.#handle);
    if ((await until(isOpen, OPEN_MS)) || this.#isExpanded()) return;
    focus(this.#handle);
    pressKey(this.#handle, "ArrowDown");
    await until(isOpen, OPEN_MS);
  }

  async find(wanted: string): Promise<HTMLElement | undefined> {
    const exact = () =>
      this.options().find((option) =>
        [labelOf(option), option.dataset.value ?? ""].some((text) => lookAlike(text, wanted)),
      );
    const found = exact() ?? (await this.#scrollFor(exact));
    const box = this.#textBox;
    if (found || !box) return found;
    const before = this.options().map(labelOf).join();
    focus(box);
    typeInto(box, wanted);
    // "Lisbon" finds "Lisbon, Portugal", if that is the one option that starts so. A longer address is another's.
    const sole = () => {
      if (wanted.includes("@")) return undefined;
      const starting = this.options().filter((option) => fold(labelOf(option)).startsWith(fold(wanted)));
      return starting.length === 1 && this.options().map(labelOf).join() !== before ? starting[0] : undefined;
    };
    await until(() => !!(exact() ?? sole()), SEARCH_MS);
    return exact() ?? sole();
  }

  async #scrollFor(find: () => HTMLElement | undefined): Promise<HTMLElement | undefined> {
    let list: Element | undefined = this.options()[0];
    while (list && !isTag(list, "body") && list.scrollHeight < 1.5 * list.clientHeight + 1) list = parentOf(list);
    const [first] = this.options();
    const isDrawnWhole =
      !list || !first || isTag(list, "body") || this.options().length * first.offsetHeight > list.scrollHeight / 2;
    for (let step = 0; list && !isDrawnWhole && step < SCROLLING.steps && !find(); step++) {
      const [top, drawn] = [list.scrollTop, this.options().map(labelOf).join()];
      list.scrollTop = step * list.clientHeight;
      if (step > 0 && list.scrollTop === top) break;
      dispatch(list, new Event("scroll"));
      await until(() => this.options().map(labelOf).join() !== drawn, SCROLLING.drawMs);
    }
    return find();
  }

  /** Takes away what a menu of several choices holds and should not. */
  async keepOnly(wanted: string[]): Promise<void> {
    const unwanted = () => this.shown.find((text) => !isAmong(wanted, text));
    for (let step = 0, text = unwanted(); text && step < MAX_REMOVALS; step++, text = unwanted()) {
      const count = this.shown.length;
      await this.open();
      const chosen = this.options().find(
        (option) => option.ariaSelected === "true" && lookAlike(labelOf(option), text),
      );
      if (chosen) press(chosen);
      else pressKey(this.#textBox ?? this.#handle, "Backspace");
      if (!(await until(() => this.shown.length < count, OPEN_MS))) return;
    }
  }

  get takesSeveral(): boolean {
    return !!this.#field.multiple || this.options().some((option) => option.closest("[aria-multiselectable=true]"));
  }

  /** `typed` is what its text box held before, to put back after a search that found nothing. */
  async close(typed?: string): Promise<void> {
    const box = this.#textBox;
    if (box && typed !== undefined && box.value !== typed) typeInto(box, typed);
    await nextTask();
    // In a closed menu, Escape would close the dialog around it.
    const isOpen = this.#handle.hasAttribute("aria-expanded") ? this.#isExpanded() : this.options().length > 0;
    const [option] = this.options();
    const focused = rootOf(this.#handle).activeElement;
    const listens =
      focused?.closest("[role=listbox],[role=dialog]")?.contains(option ?? null) || focused === box
        ? focused
        : this.#handle;
    if (isOpen && listens) pressKey(listens, "Escape");
    box?.blur();
    await until(() => this.options().length === 0, CLOSE_MS);
  }
}

/** Leaves the box with `text` in it. Where the list only suggests, the text stays, in the box or as a chip. */
async function keepsText({ control, backing }: Field<Element>, menu: Menu, text: string): Promise<boolean> {
  if (!isTextBox(control) || isTag(backing, "select")) return false;
  leave(control);
  control.blur();
  // A list of addresses becomes several chips.
  const holds = (held: string) => text.split(/[,;<>]/).every((part) => fold(held).includes(fold(part)));
  const isKept = () => holds(menu.shown.join(" ")) && (!isTag(backing, "input") || holds(backing.value));
  await until(() => !isKept(), CLEAR_MS);
  return isKept();
}

/** Returns a problem that the agent can mend, or whether the menu now shows what was wanted. */
export async function chooseInMenu(field: Field<Element>, wanted: string[]): Promise<string | boolean> {
  const menu = new Menu(field);
  const typed = isTextBox(field.control) ? field.control.value : "";
  const shows = (label: string) => fold(menu.shown.join(" ")).includes(fold(label));
  await menu.open();
  const takesSeveral = menu.takesSeveral;
  if (takesSeveral) await menu.keepOnly(wanted);
  let outcome: string | boolean = takesSeveral || wanted.length === 1 || "Give one choice.";
  const picked = [...wanted];
  for (const label of outcome === true ? wanted : []) {
    if (takesSeveral && isAmong(menu.shown, label)) continue;
    await menu.open();
    const option = await menu.find(label);
    if (!option) {
      if (await keepsText(field, menu, label)) continue;
      await menu.close(typed);
      return menu.seen.size > 0 && notAChoice([...menu.seen], label);
    }
    const chosen = labelOf(option);
    picked.push(chosen);
    press(option);
    await nextTask();
    const isTaken = () => until(() => shows(chosen) || shows(label), OPEN_MS);
    // Radix takes the first release of the mouse for the end of the press that opened it.
    if (!(await isTaken()) && menu.options().includes(option)) pressKey(option, "Enter");
    outcome &&= await isTaken();
  }
  await menu.close();
  if (outcome !== true) return outcome;
  const { shown } = menu;
  if (wanted.length > 0 && shown.length === 0) return false;
  // Other text in the box, such as a count or a button, is no choice.
  const kept = takesSeveral && shown.find((text) => isAmong([...menu.seen], text) && !isAmong(picked, text));
  return kept ? `The menu still holds ${quote(kept)}, which could not be taken away.` : true;
}
