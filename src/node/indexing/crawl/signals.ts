import type { Document, Element, ParentNode } from "domhandler";
import { findOne } from "domutils";
import { isElement } from "../../../text/tree.ts";
import { USER_AGENT } from "./client.ts";

/** A refresh that waits longer is a page that people read first. */
const MAX_REDIRECT_DELAY_SECONDS = 5;
const SIGNAL_TAGS = new Set(["a", "area", "frame", "iframe", "link", "meta", "base", "script"]);

/** What a page tells a crawler. */
export interface PageSignals {
  links: URL[];
  /** Feeds and sitemaps. */
  lists: URL[];
  canonical?: URL;
  refresh?: URL;
  /** The contents of the meta tags that speak to us. */
  robotsRules: string[];
  hasScripts: boolean;
  /** The links that name a host, as written. */
  absoluteLinks: string[];
}

/** Not domutils' findAll, which costs twice as much on every element of the site. */
function signalElements(parent: ParentNode, found: Element[] = []): Element[] {
  for (const child of parent.children) {
    if (!isElement(child)) continue;
    if (SIGNAL_TAGS.has(child.name)) found.push(child);
    signalElements(child, found);
  }
  return found;
}

export function readSignals(root: Document, url: URL): PageSignals {
  const elements = signalElements(root);
  const baseHref = elements.find(({ name, attribs }) => name === "base" && attribs.href)?.attribs.href;
  const base = (URL.parse(baseHref ?? "", url.href) ?? url).href;
  const resolve = (href = "") => (href ? (URL.parse(href, base) ?? undefined) : undefined);
  const signals: PageSignals = {
    links: [],
    lists: [],
    robotsRules: [],
    hasScripts: false,
    absoluteLinks: [],
  };
  // Long pages link to the same few pages thousands of times.
  const hrefs = new Set<string | undefined>();

  for (const { name, attribs } of elements) {
    if (name === "a" || name === "area") {
      // Frameworks turn these links into writes, and a GET of them is not the page they name.
      const isButton = /^(?!get$)./i.test(attribs["data-method"] ?? attribs["data-turbo-method"] ?? "");
      if (!isButton && attribs.download === undefined) hrefs.add(attribs.href?.split("#")[0]);
    } else if (name === "frame" || name === "iframe") hrefs.add(attribs.src);
    else if (name === "script") signals.hasScripts ||= !/json/i.test(attribs.type ?? "");
    else if (name === "link") {
      const rel = (attribs.rel ?? "").toLowerCase().split(/\s+/);
      const isFeed = rel.includes("alternate") && /rss|atom|feed\+json/i.test(attribs.type ?? "");
      const list = isFeed || rel.includes("sitemap") ? resolve(attribs.href) : undefined;
      if (list) signals.lists.push(list);
      else if (rel.includes("canonical")) signals.canonical ??= resolve(attribs.href);
      else if (rel.includes("next") || rel.includes("prev") || attribs.hreflang) hrefs.add(attribs.href);
    } else if (name === "meta") {
      const content = attribs.content ?? "";
      if (["robots", USER_AGENT.toLowerCase()].includes(attribs.name?.trim().toLowerCase() ?? ""))
        signals.robotsRules.push(content);
      if (attribs["http-equiv"]?.toLowerCase() === "refresh") {
        const [, delay, target] = /^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)/i.exec(content) ?? [];
        if (Number(delay) <= MAX_REDIRECT_DELAY_SECONDS) signals.refresh ??= resolve(target?.trim());
      }
    }
  }
  signals.links = [...hrefs].flatMap((href) => resolve(href) ?? []);
  signals.absoluteLinks = [...hrefs].flatMap((href) => (href?.startsWith("http") ? href : []));
  return signals;
}

/** Whether the page has an empty element for an app to draw itself in. */
export function hasMountPoint(root: Document): boolean {
  const isEmpty = (element: Element) => !element.children.some(isElement);
  const isNamed = ({ name, attribs }: Element) =>
    name.includes("-") || (["div", "main", "body"].includes(name) && !!attribs.id);
  return !!findOne((element) => isNamed(element) && isEmpty(element), root.children);
}
