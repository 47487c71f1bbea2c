// What readiness scanners, and agents that know only the host, look for.
import { isObject, type JsonObject } from "../../../core/json.ts";
import { plural } from "../../../core/plural.ts";
import { DOCUMENTS } from "../../../edge/discovery/addresses.ts";
import { discard } from "../../../edge/responses.ts";
import type { Findings } from "../findings.ts";
import { isBeside } from "./beside.ts";
import { places, textFile } from "./discovery.ts";
import type { Evidence } from "./evidence.ts";

const hasTexts = (entry: JsonObject, ...keys: string[]) => keys.every((key) => typeof entry[key] === "string");

const LISTS = [
  {
    id: "ai-catalog",
    title: "AI catalogue",
    names: [DOCUMENTS.catalog, DOCUMENTS.olderCatalog],
    key: "entries",
    needs: "an identifier, a type, and a url or data",
    isWhole: (entry: JsonObject) =>
      hasTexts(entry, "identifier", "type") && hasTexts(entry, "url") !== isObject(entry.data),
  },
  {
    id: "api-catalog",
    title: "API catalogue",
    names: [DOCUMENTS.apiCatalog],
    key: "linkset",
    needs: "a list of links",
    isWhole: (entry: JsonObject) => Object.values(entry).some(Array.isArray),
  },
  {
    id: "skills",
    title: "Skills index",
    names: [DOCUMENTS.skills],
    key: "skills",
    needs: "a name, a description and a url",
    isWhole: (entry: JsonObject) => hasTexts(entry, "name", "description", "url"),
  },
] as const;

/** The first of these files that the site has, and its value if that is a JSON object. */
export async function firstJson(evidence: Evidence, urls: URL[]) {
  for (const url of urls) {
    const file = await textFile(evidence, url);
    if (!file) continue;
    const value: unknown = await new Response(file.text).json().catch(() => undefined);
    return { url, value: isObject(value) ? value : {} };
  }
  return undefined;
}

export async function checkCatalogs(evidence: Evidence, found: Findings): Promise<void> {
  for (const { id, title, names, key, needs, isWhole } of LISTS) {
    const file = await firstJson(
      evidence,
      names.flatMap((name) => places(evidence, name)),
    );
    const entries = file?.value[key];
    if (!file) found.add(`${id}-missing`, `/${names[0]}`, `The site has no ${title.replace("Skills", "skills")}.`);
    else if (Array.isArray(entries) && entries.every((entry) => isObject(entry) && isWhole(entry)))
      found.pass(`${title}: ${file.url.pathname} lists ${plural(entries.length, "item")}.`);
    else found.add("catalog-invalid", file.url.href, `It needs "${key}": a list whose items each have ${needs}.`);
  }
}

export async function checkSignposts(evidence: Evidence, found: Findings): Promise<void> {
  const [home = evidence.page.url] = places(evidence, "");
  const response = await evidence.clients.fetch(home, { headers: { accept: "text/html" } });
  await discard(response);
  const relations = response.headers
    .get("link")
    ?.match(/(?<=rel="?)(api-catalog|service-desc|service-doc|describedby|ard)\b/g);
  if (relations) found.pass(`Link header: the home page names ${[...new Set(relations)].join(", ")}.`);
  // Beside the site, no page passes through Toolfront, and that is the recommended set-up.
  else if (!(isBeside(evidence) && evidence.health?.enabled))
    found.add("link-header-missing", home.href, "The home page's Link header names no catalogue or description.");

  const robots = await textFile(evidence, new URL("/robots.txt", home));
  const signal = /^\s*content-signal\s*:(.*)/im.exec(robots?.text ?? "")?.[1];
  if (!robots) found.add("robots-missing", "/robots.txt", "The site has no robots.txt.");
  else if (signal) found.pass(`robots.txt: its content signal is ${signal.trim()}.`);
  else found.add("content-signal-missing", "/robots.txt", "It does not say what crawlers may do with the content.");
}
