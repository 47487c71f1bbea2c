import type { Element } from "domhandler";
import { classPattern, withWord } from "../platforms.ts";
import { closest, elementBeside, headingLevel, isBlock, parentOf, remembering } from "../tree.ts";
import { opensMenu, opensPanel } from "./controls.ts";

const PANEL = classPattern("panel", "(?:\\S{0,60}[_-])?(?:accordion|faq|tab-?pane|tab-?content)\\S{0,60}");
const TAB_PANEL = classPattern("tabPanel", withWord("tab-?panel"));
const TAB_GROUP = classPattern("tabGroup");
const TAB_PANELS = classPattern("tabPanels");
/** Tabs nest no deeper than this in any page made for people. */
const MAX_OPEN_GROUPS = 20;

interface TabGroup {
  list: Element | undefined;
  tabs: Element[];
  panels: Element[];
}

const hasClass = (element: Element | undefined, pattern: RegExp) => pattern.test(element?.attribs.class ?? "");
const targetOf = ({ attribs }: Element) =>
  attribs["aria-controls"] ?? (attribs["data-bs-target"] ?? attribs["data-target"] ?? attribs.href)?.split("#")[1];

/** By its own markup, without the control that opens it. */
export const isPanel = (element: Element): boolean =>
  element.attribs.role === "tabpanel" ||
  (element.attribs.role === "region" && !!element.attribs["aria-labelledby"]) ||
  element.attribs.hidden === "until-found" ||
  hasClass(element, PANEL);

/** Finds the panels of tabs and accordions: content that one click shows, like a closed `<details>`. */
export class Panels {
  readonly #controlledIds = new Set<string>();
  readonly #groups: TabGroup[] = [];
  readonly #isTabPanelClass = remembering((classes) => TAB_PANEL.test(classes));

  /** Call it for each element that may be a control, in the page's order. */
  noteControl(element: Element): void {
    const isTab = isTabControl(element);
    const opens = isTab || (element.attribs["aria-controls"] && (opensPanel(element) || isDisclosure(element)));
    for (const id of (opens && targetOf(element)?.split(" ")) || []) this.#controlledIds.add(id);
    if (!isTab) return;
    const list = closest(parentOf(element), (outer) => isBlock(outer) && outer.name !== "li");
    const last = this.#groups.at(-1);
    if (last && last.list === list) last.tabs.push(element);
    else this.#groups.push({ list, tabs: [element], panels: [] });
  }

  /** Call it for each block that is kept, in the page's order. */
  noteBlock(element: Element): void {
    if (this.#groups.length === 0 || !this.#isTabPanel(element)) return;
    this.#groups
      .slice(-MAX_OPEN_GROUPS)
      .findLast(({ panels }) => panels.length === 0 || panels[0]?.parent === element.parent)
      ?.panels.push(element);
  }

  /** Whether an element that is out of sight is such a panel. */
  isFolded(element: Element): boolean {
    const { role, id } = element.attribs;
    if (role === "menu" || role === "dialog" || role === "listbox" || role === "tooltip") return false;
    return (
      this.#isTabPanel(element) ||
      isPanel(element) ||
      (isBlock(element) && ((id !== undefined && this.#controlledIds.has(id)) || followsDisclosure(element)))
    );
  }

  /** The tab that names each panel. */
  labels(): Map<Element, Element> {
    const labels = new Map<Element, Element>();
    for (const { tabs, panels } of this.#groups) {
      const byPanelId = new Map(tabs.map((tab) => [targetOf(tab), tab]));
      const byOwnId = new Map(tabs.map((tab) => [tab.attribs.id, tab]));
      // Some libraries draw only the open panel.
      const selected = panels.length === 1 && tabs.find(({ attribs }) => attribs["aria-selected"] === "true");
      for (const [index, panel] of panels.entries()) {
        const { id, "aria-labelledby": labelId } = panel.attribs;
        const tab =
          (id && byPanelId.get(id)) ||
          (labelId && byOwnId.get(labelId)) ||
          (tabs.length === panels.length ? tabs[index] : selected);
        // Some accordions call the whole item a tab.
        if (tab && !closest(panel, (outer) => outer === tab)) labels.set(panel, tab);
      }
    }
    return labels;
  }

  #isTabPanel(element: Element): boolean {
    if (element.attribs.role === "tabpanel" || this.#isTabPanelClass(element.attribs.class ?? "")) return true;
    const parent = parentOf(element);
    return !!parent && hasClass(parent, TAB_PANELS) && hasClass(parentOf(parent), TAB_GROUP);
  }
}

function isTabControl(element: Element): boolean {
  const { name, attribs } = element;
  // Bootstrap's older markup has no roles.
  if (attribs.role === "tab" || /^(?:tab|pill)$/.test(attribs["data-bs-toggle"] ?? attribs["data-toggle"] ?? ""))
    return true;
  const parent = name === "label" ? parentOf(element) : undefined;
  return !!parent && (hasClass(parent, TAB_GROUP) || hasClass(parentOf(parent), TAB_GROUP));
}

export const isDisclosure = (element: Element): boolean =>
  element.attribs["aria-expanded"] !== undefined &&
  element.attribs.role !== "combobox" &&
  !opensMenu(element) &&
  !closest(element, ({ name }) => name === "nav");

/** With no id to tie them, a panel stands right after its button, or after the heading that holds the button. */
function followsDisclosure(panel: Element): boolean {
  const before = elementBeside(panel, "prev");
  if (!before) return false;
  const holdsButton = headingLevel(before) > 0 || before.name === "dt" || before.name === "div";
  return [before, ...(holdsButton ? before.children : [])].some(
    (node) => "attribs" in node && !node.attribs["aria-controls"] && isDisclosure(node),
  );
}
