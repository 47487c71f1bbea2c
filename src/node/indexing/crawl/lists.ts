// Sitemaps, sitemap indexes and feeds: the lists in which a site names its pages.
import { gunzipSync } from "node:zlib";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { Parser } from "htmlparser2";
import { z } from "zod";

/** The sitemap protocol's own limit. */
export const MAX_LIST_BYTES = 50 * 2 ** 20;

export interface ListEntries {
  pages: { address: string; lastmod?: string }[];
  lists: string[];
}

const jsonFeed = z.object({ items: z.array(z.object({ url: z.string().optional() })) });

export function readList(bytes: Uint8Array): ListEntries {
  const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
  const text = legacyHookDecode(isGzip ? gunzipSync(bytes, { maxOutputLength: MAX_LIST_BYTES }) : bytes).trim();
  if (text.startsWith("<")) return readXml(text);
  if (text.startsWith("{"))
    return {
      pages: jsonFeed.parse(JSON.parse(text)).items.flatMap(({ url }) => (url ? { address: url } : [])),
      lists: [],
    };
  return {
    pages: text.split(/\s+/).flatMap((address) => (/^https?:\/\//.test(address) ? { address } : [])),
    lists: [],
  };
}

function readXml(xml: string): ListEntries {
  const entries: ListEntries = { pages: [], lists: [] };
  const open: string[] = [];
  /** Of the root element, as in `<ns0:urlset>`. Other prefixes belong to extensions, such as `image:loc`. */
  let prefix: string | undefined;
  let text = "";
  let entry: Partial<ListEntries["pages"][number]> = {};
  const parser = new Parser(
    {
      onopentag(qualified, { href, rel = "alternate" }) {
        prefix ??= qualified.slice(0, qualified.indexOf(":") + 1);
        const name = qualified.startsWith(prefix) ? qualified.slice(prefix.length) : qualified;
        if (name === "link" && open.at(-1) === "entry" && href && rel === "alternate")
          entries.pages.push({ address: href });
        open.push(name);
        text = "";
      },
      ontext(data) {
        text += data;
      },
      onclosetag() {
        const name = open.pop();
        const place = `${open.at(-1)} ${name}`;
        if (place === "sitemap loc") entries.lists.push(text.trim());
        else if (place === "item link") entries.pages.push({ address: text.trim() });
        else if (place === "url loc") entry.address = text.trim();
        else if (place === "url lastmod") entry.lastmod = text.trim();
        else if (name === "url" && open.at(-1) === "urlset") {
          if (entry.address) entries.pages.push({ address: entry.address, lastmod: entry.lastmod });
          entry = {};
        }
      },
    },
    { xmlMode: true, lowerCaseTags: true },
  );
  parser.end(xml);
  return entries;
}
