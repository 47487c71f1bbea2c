import type { Element } from "domhandler";
import { classPattern } from "../platforms.ts";
import { findElement, isElement, oneLine, rawText } from "../tree.ts";

export const DIAGRAM_CLASS = classPattern("diagram");
/** Where Mermaid's integrations keep the source once it has been drawn. */
const SOURCE_ATTRIBUTES = [
  "data-source",
  "data-code",
  "data-diagram",
  "data-original-code",
  "data-mermaid",
  "data-plain",
];

/** The source of a Mermaid diagram, where the page has it. */
export function diagramSource(box: Element): string | undefined {
  const kept = SOURCE_ATTRIBUTES.map((name) => box.attribs[name]).find((source) => /\s/.test(source ?? ""));
  const source = kept ?? (findElement(box, ({ name }) => name === "svg") ? "" : rawText(box));
  return source.replace(/^\s*\n/, "").trimEnd() || undefined;
}

/** Of one that is drawn and has no source, the words in its boxes and on its arrows. */
export function diagramLabels(svg: Element): string[] {
  if (!svg.attribs.id?.startsWith("mermaid") || !svg.attribs["aria-roledescription"]) return [];
  const labelsIn = (parent: Element): string[] =>
    parent.children
      .filter(isElement)
      .flatMap((child) => (/^(?:text|foreignobject)$/i.test(child.name) ? oneLine(rawText(child)) : labelsIn(child)));
  return labelsIn(svg).filter(Boolean);
}
