import { describe, expect, test } from "vitest";
import { search } from "../../src/packs/search/pack.ts";
import { surveySite } from "../content/surveyed-site.js";
import { page, siteOf, tool } from "./site.js";

describe("a code name inside a longer one", async () => {
  const prose = Array.from({ length: 15 }, (_, i) =>
    page(`/prose/${i}`, "Bind the net to a socket", `<p>Bind the net to a socket, as in way ${i}.</p>`),
  );
  const site = await siteOf([
    page(
      "/api",
      "Reference",
      "<p>Once all is set up, call <code>net.socket.bind</code> or <code>io::socket::bind_to</code>.</p>",
    ),
    ...prose,
  ]);

  test.each(["socket.bind", "socket.bind()", "net.socket", "socket::bind_to"])("%s comes first", async (query) => {
    const { results, note } = await site.call({ query });
    expect([results[0].url, note]).toEqual(["https://example.com/api", undefined]);
  });

  test("its words alone still find the prose", async () => {
    expect((await site.find("bind a socket"))[0]).toMatch(/^\/prose/);
  });
});

describe("a word with soft hyphens", async () => {
  const site = await siteOf([
    page("/mieten", "Geräte", "<p>Wir vermieten eine Boden&shy;schleif&shy;maschine.</p>"),
    page("/schutz", "Haft&shy;pflicht&shy;ver&shy;si&shy;che&shy;rung", "<p>Sie ist im Preis enthalten.</p>"),
  ]);

  test.each([
    ["Schleifmaschine", "/mieten"],
    ["Schleifmaschinen", "/mieten"],
    ["Bodenschleifmaschine", "/mieten"],
    ["Boden", "/mieten"],
    ["Versicherung", "/schutz"],
    ["Haftpflicht", "/schutz"],
  ])("is found by %s", async (query, path) => expect(await site.find(query)).toEqual([path]));

  test("is shown without them, as a sure hit", async () => {
    expect(await site.call({ query: "Schleifmaschine" })).toEqual({
      count: 1,
      results: [expect.objectContaining({ snippet: "Wir vermieten eine Bodenschleifmaschine." })],
    });
  });
});

describe("the owner's answer", async () => {
  const { call } = await surveySite(search, { "/": "<h1>Lake</h1><p>Open daily.</p>" });
  const titles = async (question, query) =>
    (await call("search_site", { query }, { data: [{ question, answer: "Yes." }] })).results.map(({ title }) => title);

  test.each([
    ["kayak rental", "kayak rentals"],
    ["kayak rentals", "Kayaks rental"],
    ["return policy", "return policies"],
    ["Kajak mieten", "Kajaks mieten"],
  ])("to %s is found by %s", async (question, query) => expect(await titles(question, query)).toEqual([question]));

  test.each([
    ["kayak rental", "bike rentals"],
    ["car hire", "cart hire"],
  ])("to %s is not found by %s", async (question, query) => expect(await titles(question, query)).toEqual([]));
});

describe("folders named like languages, on pages that declare none", () => {
  const found = async (texts) => {
    const pages = Object.entries(texts).map(([folder, text]) => page(`/${folder}/jobs`, "Jobs", `<p>${text}</p>`));
    return [(await (await siteOf(pages)).find("Acme")).length, pages.flatMap(({ lang }) => lang ?? [])];
  };

  test.each([
    [{ hr: "We are hiring for the payroll at Acme.", it: "You can join the help desk of Acme." }, 2],
    [{ hr: "Acme payroll", it: "Acme servers", uk: "Acme London" }, 3],
    [{ hr: "Le paghe di Acme sono per il personale.", it: "I server di Acme sono in una cantina." }, 2],
    [{ en: "We are hiring at Acme.", it: "Siamo alla ricerca di persone per Acme.", hr: "Acme zapošljava." }, 1],
  ])("%j give %i hits", async (texts, count) => expect(await found(texts)).toEqual([count, []]));
});

test("the tool asks for alternatives", () => expect(tool.description).toMatch(/always add alternatives/));
