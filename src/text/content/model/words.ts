// The words by which the model knows a box, a text and a page. Each has a weight: what share of such things was content.
import type { Element } from "domhandler";
import { rawText } from "../../tree.ts";
import type { TreeMeasures } from "../survey.ts";

export const PAGE_TYPES = ["article", "product", "list", "thread", "service", "reference"] as const;

const MAX_NAME_CHARS = 200;
const MAX_TEXT_WORDS = 12;
const MAX_DATA_CHARS = 20_000;

const split = (name: string) =>
  name
    .slice(0, MAX_NAME_CHARS)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .match(/[a-z]{2,}/g) ?? [];

/** Without utility variants, and without the topics that WordPress lists among a post's classes. */
export const nameWords = (names: string): string[] =>
  split(names.replace(/\S*[:[]\S*|(?<!\S)(?:tag|category)-\S+/g, ""));

/** Headings and terms take their ids from their words, which say nothing of their role. */
export function namesOf({ name, attribs }: Element): string {
  if (name === "body" || name === "html") return "";
  const id = name === "div" || name === "aside" || name === "ul" || attribs.id === "comments" ? attribs.id : undefined;
  return id || attribs.role || attribs.itemprop
    ? `${name} ${id ?? ""} ${attribs.role ?? ""} ${attribs.itemprop ?? ""} ${attribs.class ?? ""}`
    : attribs.class
      ? `${name} ${attribs.class}`
      : name;
}

export const textWords = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/\d+/g, "0")
    .match(/[a-z]+|[0©@?]|\.\.\.|…/g)
    ?.slice(0, MAX_TEXT_WORDS) ?? [];

/** What a page says of its own type: in its address, its structured data and its body's classes. */
export function pageWords({ described, boxes }: TreeMeasures, url: URL): string[] {
  const words = url.pathname
    .split("/")
    .slice(0, -1)
    .concat(url.hostname.split(".")[0] ?? "")
    .flatMap(split)
    .map((word) => `/${word}`);
  for (const element of described) {
    const { name, attribs } = element;
    const kind = attribs.property ?? attribs.name;
    if (name === "meta" && (kind === "og:type" || kind === "generator"))
      words.push(`${kind}=${split(attribs.content ?? "")[0]}`);
    else if (name === "meta" && kind) words.push(kind);
    else if (attribs.itemprop) words.push(`@${attribs.itemprop}`);
    else if (name === "script" && attribs.type === "application/ld+json")
      for (const [, type] of rawText(element)
        .slice(0, MAX_DATA_CHARS)
        .matchAll(/"@type"\s*:\s*\[?\s*"(\w+)"/g))
        words.push(`@${type}`);
  }
  const body = boxes[0]?.children.find(({ element }) => element.name === "body");
  return [...new Set([...words, ...split(body?.element.attribs.class ?? "")])];
}
