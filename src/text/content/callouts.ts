import type { Element } from "domhandler";
import { classPattern, withWord } from "../platforms.ts";
import { findElement, headingLevel, isElement, oneLine, rawText } from "../tree.ts";

/** A note or a warning set apart from the text around it. */
export interface Callout {
  /** Such as "warning". */
  kind?: string;
  title?: Element;
}

const KINDS = "danger|error|failure|bug|caution|warning|important|attention|tip|hint|success|note|info";
const KIND = RegExp(`(?:^|[\\s_-])(${KINDS})(?=[\\s_]|$)`, "i");
const CALLOUT = classPattern("callout", "callout", "note|tip|warning|caution|danger|important");
const BARE_KIND = RegExp(`(?<!\\S)(?:${KINDS})(?!\\S)`, "i");
const TITLE = RegExp(`(?<!\\S)${withWord("\\w*title|\\w*heading|label")}(?!\\S)`, "i");
/** A box under a heading of this rank or higher is a section of the page. */
const SECTION_LEVEL = 2;

export const isCalloutClass = (classes: string): boolean => CALLOUT.test(classes);

function kindOf({ attribs }: Element): string | undefined {
  const named = `${attribs["data-callout"]} ${attribs["data-callout-type"]} ${attribs["data-type"]} ${attribs.class}`;
  return KIND.exec(named)?.[1]?.toLowerCase();
}

/** Themes draw any `<details>` as a box of the kind "info", so that one says nothing. */
function foldedCallout(details: Element, isNamed: boolean): Callout | undefined {
  const kind = isNamed || BARE_KIND.test(details.attribs.class ?? "") ? kindOf(details) : undefined;
  const summary = findElement(details, ({ name }) => name === "summary", 1);
  const hasHeading = summary && findElement(summary, (inner) => headingLevel(inner) > 0);
  return kind && kind !== "info" ? { kind, title: hasHeading ? undefined : summary } : undefined;
}

export function calloutOf(element: Element, isNamed: boolean): Callout | undefined {
  const { name, attribs } = element;
  if (name === "details") return foldedCallout(element, isNamed);
  if (name !== "div" && name !== "aside" && name !== "p" && name !== "section") return undefined;
  const first = element.children.find(isElement);
  const label = attribs["aria-label"];
  // A box whose label is repeated inside it, for the eye alone.
  const showsLabel = !!label && first?.attribs["aria-hidden"] === "true" && oneLine(rawText(first)) === label;
  if (!isNamed && !showsLabel && attribs.role !== "note") return undefined;
  if (findElement(element, (inner) => headingLevel(inner) > 0 && headingLevel(inner) <= SECTION_LEVEL, 2))
    return undefined;
  const kind = kindOf(element) ?? (showsLabel || attribs.role === "note" ? "note" : undefined);
  const title =
    first && !headingLevel(first) && (showsLabel || TITLE.test(first.attribs.class ?? "")) ? first : undefined;
  return kind || title ? { kind, title } : undefined;
}
