// Sitemaps, sitemap indexes and feeds: the lists in which a site names its pages.
import { gunzipSync } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Parser } from "htmlparser2";
import { z } from "zod";

/** The sitemap protocol's own limit. */
export const MAX_LIST_BYTES = 50 * 2 ** 20;

export interface ListEntries {
  pages: string[];
  lists: string[];
}

const jsonFeed = z.object({ items: z.array(z.object({ url: z.string().optional() })) });

export function readList(bytes: Uint8Array): ListEntries {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const text = legacyHookDecode(isGzip ? gunzipSync(bytes, { maxOutputLength: MAX_LIST_BYTES }) : bytes).trim();
  if (text.startsWith("<")) return readXml(text);
  if (text.startsWith("{"))
    return { pages: jsonFeed.parse(JSON.parse(text)).items.flatMap(({ url }) => url ?? []), lists: [] };
  return { pages: text.split(/\s+/).filter((line) => /^https?:\/\//.test(line)), lists: [] };
}

function readXml(xml: string): ListEntries {
  const entries: ListEntries = { pages: [], lists: [] };
  const open: string[] = [];
  let text = "";
  const parser = new Parser(
    {
      onopentag(name, { href, rel = "alternate" }) {
        if (name === "link" && open.at(-1) === "entry" && href && rel === "alternate") entries.pages.push(href);
        open.push(name);
        text = "";
      },
      ontext(data) {
        text += data;
      },
      onclosetag(name) {
        open.pop();
        const place = `${open.at(-1)} ${name}`;
        if (place === "sitemap loc") entries.lists.push(text.trim());
        else if (place === "url loc" || place === "item link") entries.pages.push(text.trim());
      },
    },
    { xmlMode: true, lowerCaseTags: true },
  );
  parser.end(xml);
  return entries;
}
