import { type Element, isTag } from "domhandler";
import { getInnerHTML, innerText } from "domutils";
import type { JsonObject } from "../../core/json.ts";

const MAX_VALUE_CHARS = 8000;

function readValue(element: Element, property: string): string {
  const { content, href, src, datetime, value } = element.attribs;
  const isAddress = /^(url|sameAs|logo|availability|priceType|email)$/.test(property) || element.name === "link";
  // `text` holds an answer, whose lists and links are worth keeping.
  const inner = () => (property === "text" ? `<div>${getInnerHTML(element)}</div>` : innerText(element));
  return (content ?? (isAddress ? (href ?? src) : undefined) ?? datetime ?? value ?? inner()).slice(0, MAX_VALUE_CHARS);
}

/** An element with `itemscope`, in the shape of JSON-LD. */
export function readItem(scope: Element): JsonObject {
  const properties = new Map<string, unknown[]>();
  const visit = (parent: Element) => {
    for (const child of parent.children.filter(isTag)) {
      const names = child.attribs.itemprop?.match(/\S+/g)?.slice(0, 4) ?? [];
      const isItem = child.attribs.itemscope !== undefined;
      // An item is kept once, under its first name, or nested ones would multiply.
      for (const property of isItem ? names.slice(0, 1) : names) {
        // An article's body is no fact, and findings must stay small.
        if (property === "articleBody") continue;
        const values = properties.get(property) ?? [];
        properties.set(property, values);
        values.push(isItem ? readItem(child) : readValue(child, property));
      }
      if (!isItem) visit(child);
    }
  };
  visit(scope);
  return { ...Object.fromEntries(properties), "@type": scope.attribs.itemtype?.match(/\S+/g) ?? [] };
}
