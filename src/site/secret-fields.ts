import { type Document, Element } from "domhandler";
import { secretOf } from "../text/forms/form.ts";
import { descendants } from "../text/forms/markup.ts";
import { markupOf } from "../text/forms/parsed.ts";
import { closest } from "../text/tree.ts";

/** Whether a page has a field for a password, a payment card or a one-time code, in a form or not, shown or not. */
export function holdsSecretField(root: Document): boolean {
  const top = new Element("body", {}, root.children);
  const markup = markupOf(top, top);
  const isInert = (element: Element) => closest(element, ({ name }) => name === "template");
  return descendants(markup, top).some((element) => secretOf(markup, top, element) && !isInert(element));
}
