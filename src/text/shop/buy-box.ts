// The part of a product's page where it is chosen and bought.
import { controlLabel, groupLabel } from "../forms/labels.ts";
import { asLabel, lineage, wordsOf } from "../forms/markup.ts";
import { buttonText, elementsIn, isButton, isOff, namingOf, type ShopView, shownText, shownUnder } from "./view.ts";
import { ADDS_TO_CART, IN_STOCK, PRE_ORDER, QUANTITY, SOLD_OUT } from "./words.ts";

/** How far above the title the box may be: with a button in it, and with none. */
const BOX_LEVELS = { withButton: 10, without: 3 };
/** How far above a button its product's card may be. */
const CARD_LEVELS = 5;
const MAX_CHOICE_CHARS = 40;
const MAX_STATUS_CHARS = 60;
const OTHER_PRODUCTS =
  /related|upsell|up-sell|cross-?sell|recommend|recently|also-|similar|complementary|bundle|mini-?cart|cart-?drawer|reviews?([\s_-]|$)/i;
const OPTION_CLASS = /variant|variation|option|swatch|attribute|(^|[\s_-])(size|colou?r)s?([\s_-]|$)/i;
const CHOSEN_CLASS = /(^|[\s_-])(selected|active|checked|current)(\s|$)/i;
const OFF_CLASS = /(^|[\s_-])(disabled|un-?available|sold-?out|out-of-stock)(\s|$)/i;
const PLACEHOLDER = /^(-|$)|\b(choose|select|pick|wahlen|choisir|scegli|elige)\b|選択|选择/;

export interface OptionChoice<E> {
  label: string;
  element: E;
  isChosen: boolean;
  isOff: boolean;
}

export interface OptionGroup<E> {
  name: string;
  /** Where the choices are a menu's options. */
  select?: E;
  choices: OptionChoice<E>[];
}

export interface BuyBox<E> {
  title: E;
  /** Its shown elements, without those of other products. */
  parts: E[];
  /** Adds to the cart, or says that it cannot. */
  button?: E;
}

export interface ShopSelectors {
  title?: string;
  price?: string;
  addToCart?: string;
}

const saysBuy = <E>(view: ShopView<E>, element: E) => {
  const words = isButton(view, element) ? wordsOf(buttonText(view, element)) : "";
  return (
    !!words &&
    (ADDS_TO_CART.test(words) ||
      (view.tag(element) !== "a" &&
        (SOLD_OUT.test(words) ||
          ADDS_TO_CART.test(wordsOf(`${view.attribute(element, "name")} ${view.attribute(element, "id")}`)))))
  );
};

function leadsAway<E>(view: ShopView<E>, link: E): boolean {
  const href = view.tag(link) === "a" ? view.attribute(link, "href") : undefined;
  return !!href && !/^(#|javascript:)/.test(href) && URL.parse(href, view.url.href)?.pathname !== view.url.pathname;
}

/** A card has a heading or a picture that leads to its own product. */
function isCard<E>(view: ShopView<E>, element: E): boolean {
  const parts = shownUnder(view, element);
  const names = (part: E) => /^(h[2-6]|img)$/.test(view.tag(part));
  return parts.some(
    (part) =>
      leadsAway(view, part) &&
      (names(view.parent(part) ?? part) ||
        shownUnder(view, part).some(names) ||
        /^(li|article)$/.test(view.tag(element))),
  );
}

function boxAround<E>(view: ShopView<E>, title: E, given?: E): BuyBox<E> {
  const line = lineage(view, title);
  const isOther = (part: E) =>
    !line.includes(part) &&
    (/^(nav|footer|dialog)$/.test(view.tag(part)) ||
      OTHER_PRODUCTS.test(namingOf(view, part)) ||
      (leadsAway(view, part) && !saysBuy(view, part) && shownText(view, part).length > MAX_CHOICE_CHARS));
  const isInCard = (button: E) =>
    lineage(view, button)
      .slice(1, CARD_LEVELS)
      .some((at) => !line.includes(at) && view.tag(at) !== "form" && isCard(view, at));
  for (const at of line.slice(1, BOX_LEVELS.withButton)) {
    const parts = shownUnder(view, at, isOther);
    const button = parts.find((part) => (given ? part === given : saysBuy(view, part) && !isInCard(part)));
    if (button) return { title, parts, button };
  }
  const near = line.slice(1, BOX_LEVELS.without + 1).findLast((at) => !/^(body|html)$/.test(view.tag(at)));
  return { title, parts: near ? shownUnder(view, near, isOther) : [] };
}

/** `titles` are the headings that may name the product, the likeliest first. `given` is the owner's button. */
export function findBuyBox<E>(view: ShopView<E>, titles: E[], given?: E): BuyBox<E> | undefined {
  const boxes = titles.filter((title) => shownText(view, title)).map((title) => boxAround(view, title, given));
  return boxes.filter(({ button }) => button).sort((a, b) => a.parts.length - b.parts.length)[0] ?? boxes[0];
}

export function isQuantityField<E>(view: ShopView<E>, field: E): boolean {
  const type = view.attribute(field, "type")?.toLowerCase() ?? "text";
  if (view.tag(field) !== "select" && !(view.tag(field) === "input" && /^(text|number|tel)$/.test(type))) return false;
  const names = ["name", "id", "class", "aria-label", "placeholder", "title"].map(
    (name) => view.attribute(field, name) ?? "",
  );
  return (
    type === "number" ||
    QUANTITY.test(wordsOf([...names, ...view.labels(field).map((label) => shownText(view, label))].join(" ")))
  );
}

function choiceOf<E>(view: ShopView<E>, element: E, label: string, holder = element): OptionChoice<E> {
  const classes = [element, holder].map((at) => view.attribute(at, "class") ?? "").join(" ");
  const isMarked = ["aria-checked", "aria-pressed", "aria-selected", "aria-current"].some(
    (name) => view.attribute(element, name) === "true",
  );
  return {
    label: label.replace(/\s*[-–(]\s*(sold out|out of stock|unavailable)\)?$|\s*variant sold out.*/i, ""),
    element,
    isChosen: view.isChosen(element) || isMarked || CHOSEN_CLASS.test(classes),
    isOff:
      isOff(view, element) ||
      OFF_CLASS.test(classes) ||
      (view.tag(element) === "option" && SOLD_OUT.test(wordsOf(label))),
  };
}

/** "Colour: Red" names the option and what is chosen. */
const optionName = (label: string) => asLabel(label.replace(/^(select|choose)( an?)? |[:：].*/gi, "")) || "Option";

function buttonGroup<E>(view: ShopView<E>, list: E, box: E): OptionGroup<E> | undefined {
  const items = elementsIn(view, list).filter((item) => !view.isHidden(item));
  const isChoice = (part: E) => isButton(view, part) || view.attribute(part, "role") === "radio";
  const naming = lineage(view, list, box)
    .slice(0, 3)
    .map((at) => `${namingOf(view, at)} ${view.attribute(at, "role") === "radiogroup" ? "option" : ""}`);
  if (items.length < 2 || !OPTION_CLASS.test(naming.join(" "))) return undefined;
  const choices = items.flatMap((item) => {
    const [button, other] = [item, ...shownUnder(view, item)].filter(isChoice);
    const label = button && !other ? buttonText(view, button) : "";
    return button && /[\p{L}\p{N}]/u.test(label) && label.length <= MAX_CHOICE_CHARS && !saysBuy(view, button)
      ? choiceOf(view, button, label, item)
      : [];
  });
  const [first] = items;
  if (!first || choices.length < items.length) return undefined;
  return { name: optionName(view.attribute(list, "aria-label") ?? groupLabel(view, list, box)), choices };
}

/** Menus, radios and rows of buttons that stand before the button. */
export function optionsIn<E>(view: ShopView<E>, { parts, button }: BuyBox<E>): OptionGroup<E>[] {
  const box = view.parent(parts[0] ?? view.top) ?? view.top;
  const radios = new Map<string, OptionGroup<E>>();
  return parts.slice(0, button ? parts.indexOf(button) : parts.length).flatMap((part) => {
    if (view.tag(part) === "select" && !isQuantityField(view, part)) {
      const choices = shownUnder(view, part)
        .filter((option) => view.tag(option) === "option" && view.attribute(option, "value") !== "")
        .map((option) => choiceOf(view, option, shownText(view, option)))
        .filter(({ label }) => !PLACEHOLDER.test(wordsOf(label)));
      return choices.length > 0 ? { name: optionName(controlLabel(view, part, box)), select: part, choices } : [];
    }
    // A radio is often hidden behind its label.
    const radio =
      view.tag(part) === "label"
        ? (view.byId(part, view.attribute(part, "for") ?? "") ?? elementsIn(view, part)[0])
        : part;
    if (radio && view.attribute(radio, "type") === "radio") {
      const name = view.attribute(radio, "name") ?? "";
      const known = radios.get(name);
      const group = known ?? { name: optionName(groupLabel(view, radio, box) || name), choices: [] };
      const label = controlLabel(view, radio, box) || (view.attribute(radio, "value") ?? "");
      if (!group.choices.some(({ element }) => element === radio)) group.choices.push(choiceOf(view, radio, label));
      radios.set(name, group);
      return known ? [] : group;
    }
    return buttonGroup(view, part, box) ?? [];
  });
}

export const choicesOf = <E>(groups: OptionGroup<E>[]): Record<string, string[]> =>
  Object.fromEntries(groups.map(({ name, choices }) => [name, choices.map(({ label }) => label)]));

export const chosenIn = <E>(groups: OptionGroup<E>[]): Record<string, string> =>
  Object.fromEntries(
    groups.flatMap(({ name, choices }) => choices.filter(({ isChosen }) => isChosen).map(({ label }) => [name, label])),
  );

/** Undefined where the box does not say. */
export function stockIn<E>(
  view: ShopView<E>,
  { parts, button }: BuyBox<E>,
): { inStock?: boolean; left?: number; preOrder?: true } {
  if (button && SOLD_OUT.test(wordsOf(buttonText(view, button)))) return { inStock: false };
  const isInChoice = (part: E) =>
    lineage(view, part)
      .slice(0, 3)
      .some((at) => /^(label|option|button|li|a)$/.test(view.tag(at)));
  const statuses = parts
    .filter(
      (part) => view.children(part).some((child) => typeof child === "string" && child.trim()) && !isInChoice(part),
    )
    .map((part) => shownText(view, part, MAX_STATUS_CHARS))
    .filter((text) => text.length <= MAX_STATUS_CHARS)
    .map(wordsOf);
  const left = statuses.map((words) => /\b(\d+) (left|in stock|available)\b/.exec(words)?.[1]).find(Boolean);
  const buys = button ? [button] : parts.filter((part) => isButton(view, part) && view.tag(part) !== "a");
  if ([...statuses, ...buys.map((part) => wordsOf(buttonText(view, part)))].some((words) => PRE_ORDER.test(words)))
    return button && isOff(view, button) ? {} : { preOrder: true };
  // Themes keep an unseen "Sold out" badge beside a button that works.
  if (button && !isOff(view, button)) return { inStock: true, ...(left && { left: Number(left) }) };
  if (statuses.some((words) => SOLD_OUT.test(words))) return { inStock: false };
  return statuses.some((words) => IN_STOCK.test(words)) ? { inStock: true } : {};
}
