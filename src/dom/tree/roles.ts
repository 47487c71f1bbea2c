// What an element is, and what a visitor does with it: by HTML and ARIA first, and then by what takes a click.
import { getRole } from "dom-accessibility-api";
import { EDITOR_CLASS, MENU_CLASS } from "../../text/forms/libraries.ts";
import { kindOf } from "../../text/forms/widgets.ts";
import { addressOf, SENDING_LINK } from "../actions/controls.ts";
import { CHROME } from "../actions/selectors.ts";
import { attributeOf, matches } from "../forms/elements.ts";
import { liveMarkup } from "../forms/read.ts";
import type { Part } from "./part.ts";

const PRESSED_ROLES = /^(button|tab|menuitem|option|treeitem|link)$/;
const TICKED_ROLES = /^(checkbox|radio|switch|menuitem(checkbox|radio))$/;
/** Bootstrap's and Semantic UI's names for what has no role. */
const ROLES_BY_CLASS = { dialog: ".modal:not(:has([role=dialog],.modal))", menu: ".dropdown-menu,.dropdown>.menu" };
/** Older sites name their landmarks by id. */
const CHROME_BY_ID = ":is(#header,#footer,#top-menu,#main-menu,#navbar,#wpadminbar):not(main *)";

/** Where frameworks leave an element's handlers, which the DOM does not tell. */
const HANDLERS: Record<string, (element: Record<string, unknown>, key: string) => unknown> = {
  React: (element, key) => key.startsWith("__reactProps") && (element[key] as { onClick?: unknown } | null)?.onClick,
  "Solid and Svelte": (_, key) => key === "$$click" || key === "__click",
};

function hasClickHandler(element: Element): boolean {
  const own = element as unknown as Record<string, unknown>;
  return !!own.onclick || Object.keys(own).some((key) => Object.values(HANDLERS).some((finds) => finds(own, key)));
}

export function roleOf(element: Element, tag: string): string {
  if (tag === "form" || tag === "summary") return attributeOf(element, "role") ?? (tag === "form" ? tag : "button");
  const role = /^(div|span)$/.test(tag) ? attributeOf(element, "role")?.trim().split(" ")[0] : getRole(element);
  if (role && !/^(presentation|none|list)$/.test(role)) return role;
  if (element.hasAttribute("popover")) return "menu";
  const isClassed = /modal|menu/.test(attributeOf(element, "class") ?? "");
  return (isClassed && Object.entries(ROLES_BY_CLASS).find(([, selector]) => matches(element, selector))?.[0]) || "";
}

export const startsChrome = ({ element, role }: Part, tag: string): boolean =>
  (/^(navigation|banner|contentinfo|search)$/.test(role) || tag === "search" || !!attributeOf(element, "id")) &&
  matches(element, `${CHROME},${CHROME_BY_ID}`);

/** What its markup says that it is for. */
export function declaredUse({ element, role }: Part, tag: string): Pick<Part, "use" | "field"> | undefined {
  if (TICKED_ROLES.test(role)) return { use: "tick" };
  const classes = attributeOf(element, "class") ?? "";
  const mayBeField =
    /^(input|select|textarea)$|-/.test(tag) ||
    /^(combobox|slider|textbox|group)$/.test(role) ||
    matches(element, "[contenteditable],[aria-haspopup]") ||
    EDITOR_CLASS.test(classes) ||
    MENU_CLASS.test(classes);
  const field = mayBeField && tag !== "form" ? kindOf(liveMarkup, element) : undefined;
  if (field && /^(submit|image|reset|button)$/.test(field.type)) return { use: "press" };
  if (field && field.widget !== "list") return { use: "field", field };
  if (tag === "a" && addressOf(element) && !matches(element, SENDING_LINK) && role !== "option") return { use: "link" };
  const isPressed = PRESSED_ROLES.test(role) || (tag !== "form" && matches(element, `${SENDING_LINK},[aria-haspopup]`));
  return isPressed ? { use: "press" } : undefined;
}

/** A script may listen on any element. Its cursor or its handler gives it away. */
export const takesClick = (element: Element, startsPointer: boolean): boolean =>
  !matches(element, "html,body,form,label") && (startsPointer || hasClickHandler(element));

/** What a declared step calls this part. A link that sends something is a button, and so is a box that takes a click. */
export function roleInSteps({ use, role }: Part): string {
  if (use === "press") return /^(tab|menuitem|option|treeitem|row)$/.test(role) ? role : "button";
  return use === "tick" ? (role.endsWith("radio") ? "radio" : "checkbox") : (use ?? "text");
}
