import { expect } from "vitest";
import { endpointClient, GENERATIONS } from "../mcp/clients.js";
import { openTab } from "../support/browser.js";
import { raw } from "../support/http.js";
import { ANY_TAG, healthOf } from "./site.js";

const QUERIES = ["kettle", "how do I remove limescale with vinegar", "repair costs", "perche", "緑茶", "CANARY"];

/** The results, with the host's own address taken out. */
export async function makeCalls(url, base = "") {
  const tab = await openTab(`${url}${base}/`);
  const call = tab.outcome;
  const results = { searches: [] };
  for (const query of QUERIES) results.searches.push(await call("search_site", { query }));
  results.section = await call("read_markdown_page", { path: results.searches[1].results[0].url });
  results.answer = await call("answer_question", { question: "can you ship abroad?" });
  results.guides = (await call("list_site_pages", { prefix: `${base}/guide/` })).pages;
  results.missing = (await call("read_markdown_page", { path: `${base}/nope/` })).error?.code;
  results.closed = (await call("read_markdown_page", { path: `${base}/admin/` })).error?.code;
  results.invalid = (await call("search_site", { limit: "many" })).error?.code;
  results.llms = (await call("read_llms_txt")).text.match(/(?<=^- \[).*?(?=\])/gm).sort();
  results.tools = await tab.names();
  return JSON.parse(JSON.stringify(results).replaceAll(url + base, ""));
}

/** Holds a host to the `reference` results. With `hasLayoutTag`, the site's own layout puts the tag on every page. */
export async function expectSame({ url, base = "", isStatic, hasLayoutTag, ownTools = [] }, reference) {
  const home = url + base;
  if (!isStatic) await expect.poll(() => healthOf(home)).toMatchObject({ indexed: true });
  const { tools, ...results } = await makeCalls(url, base);
  expect({ ...results, tools: tools.filter((name) => !ownTools.includes(name)) }).toEqual(reference);

  const get = (path, headers) => raw(home + path, { headers });
  expect((await get("/plans/")).text.match(ANY_TAG)).toHaveLength(1);
  if (!hasLayoutTag) expect((await get("/admin/")).text).not.toContain("bridge.js");
  expect((await get("/plans/index.html.md")).text).toMatch(/## Basic.*\n\nOne kettle repair/);
  expect((await get("/llms.txt")).text).toContain(`${base}/plans/index.html.md)`);
  const { text } = await get("/llms-full.txt");
  expect(text).toContain("Limescale");
  expect(text).not.toContain("CANARY");
  const { skills } = JSON.parse((await get("/.well-known/agent-skills/index.json")).text);
  expect((await raw(url + skills[0].url)).text).toContain("`search_site`");
  if (isStatic) return;

  expect((await get("/guide/descaling/", { accept: "text/markdown" })).text).toMatch(
    /^## .*\n\nBoil one part vinegar/m,
  );
  for (const generation of GENERATIONS) {
    const { structuredContent } = await (await endpointClient(generation, { url: home })).call("search_site", {
      query: "kettle",
    });
    expect(JSON.parse(JSON.stringify(structuredContent).replaceAll(home, ""))).toEqual(reference.searches[0]);
  }
}
