import { createHash } from "node:crypto";
import robotsParser from "robots-parser";
import { beforeAll, expect, it } from "vitest";
import { serve, toolfront } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { raw, startOrigin } from "../support/http.js";
import { contentsOf, SITE } from "./site.js";

const json = async (url) => JSON.parse((await raw(url)).text);
let site;
beforeAll(async () => {
  site = await serve(SITE, { config: { tools: { search_site: { name: "find" }, list_site_pages: { hidden: true } } } });
});

it("leads from the home page's Link header to files that are there, and open to any origin", async () => {
  const links = [...(await raw(`${site.url}/`)).headers.link.matchAll(/<([^>]+)>; rel="([\w-]+)"/g)];
  expect(links.map(([, , rel]) => rel)).toEqual([
    "alternate",
    "describedby",
    "ard",
    "ai-catalog",
    "api-catalog",
    "agent-skills",
  ]);
  for (const [, path] of links.slice(2)) {
    const { status, headers, text } = await raw(site.url + path);
    expect([status, headers["access-control-allow-origin"]]).toEqual([200, "*"]);
    for (const [, named] of text.matchAll(/"(?:url|href)":"([^"]+)"/g))
      expect((await raw(new URL(named, site.url).href)).status, named).toBe(named.endsWith("/mcp") ? 405 : 200);
  }
  expect((await raw(`${site.url}/plans/`)).headers.link).not.toContain("catalog");
  expect((await raw(`${site.url}/.well-known/api-catalog`)).headers["content-type"]).toMatch(
    /^application\/linkset\+json/,
  );
});

it.each(["/.webmcp/mcp/server-card", "/.well-known/mcp/server-card.json", "/.well-known/ai-catalog.json"])(
  "answers a preflight for %s",
  async (path) => {
    const headers = { origin: "https://client.example", "access-control-request-method": "GET" };
    expect(await raw(site.url + path, { method: "OPTIONS", headers })).toMatchObject({
      status: 204,
      headers: {
        "access-control-allow-origin": "*",
        "access-control-allow-methods": "GET",
        "access-control-allow-headers": "Content-Type, If-None-Match",
      },
    });
  },
);

it("serves the card in both shapes, and a skill of the tools as they are offered", async () => {
  const endpoint = `${site.url}/.webmcp/mcp`;
  expect(await json(`${endpoint}/server-card`)).toMatchObject({
    name: expect.stringMatching(/^[a-zA-Z0-9.-]+\/[a-zA-Z0-9._-]+$/),
    description: expect.stringMatching(/^.{1,100}$/),
    remotes: [{ type: "streamable-http", url: endpoint }],
  });
  expect(await json(`${site.url}/.well-known/mcp/server-card.json`)).toMatchObject({ endpoint });
  const [{ url, digest }] = (await json(`${site.url}/.well-known/agent-skills/index.json`)).skills;
  const { body, text } = await raw(site.url + url);
  expect(digest).toBe(`sha256:${createHash("sha256").update(body).digest("hex")}`);
  expect(text).toMatch(/^---\nname: site-tools\ndescription: ".+"\n---\n.*`find`/s);
  expect(text).not.toMatch(/search_site|list_site_pages|\{tool:/);
});

it("lets the origin's files win, its catalogue at both addresses, and sets no policy unasked", async () => {
  const own = { ".well-known/ai-catalog.json": '{"entries":[]}', ".well-known/api-catalog": '{"linkset":[]}' };
  const { url } = await serve({ ...SITE, ...own });
  for (const [path, text] of [...Object.entries(own), [".well-known/ard.json", '{"entries":[]}']])
    expect((await raw(`${url}/${path}`)).text).toBe(text);
  expect((await raw(`${url}/robots.txt`)).status).toBe(404);
});

it.each([
  [{ discovery: false }, 404, 404],
  [{ mcp: false }, 200, 404],
])("lists only what %j serves", async (config, catalog, apiCatalog) => {
  const { url } = await serve(SITE, { config });
  const answers = await Promise.all(["ard.json", "api-catalog"].map((name) => raw(`${url}/.well-known/${name}`)));
  expect(answers.map(({ status }) => status)).toEqual([catalog, apiCatalog]);
  expect(answers[0].text).not.toContain("server-card");
});

it("adds the owner's policy to robots.txt without changing what the site's rules mean", async () => {
  let answer = [200, "\ufeffUser-agent: *\r\nDisallow: /private\r\n\r\nUser-agent: Friend"];
  const origin = await startOrigin({
    "/robots.txt": (_, res) => res.writeHead(answer[0], { "content-type": "text/plain" }).end(answer[1]),
  });
  const config = { robots: { contentSignal: "ai-train=no", disallowAgents: ["GPTBot"] } };
  const { url } = await serve(origin.url, { config, indexed: false });
  const { text } = await raw(`${url}/robots.txt`);
  const rules = robotsParser(`${url}/robots.txt`, text);
  const allowed = [
    ["Any", "/"],
    ["Any", "/private"],
    ["Friend", "/private"],
    ["GPTBot", "/"],
  ];
  expect(allowed.map(([agent, path]) => rules.isAllowed(url + path, agent))).toEqual([true, false, true, false]);
  expect(text).toContain("Content-Signal: ai-train=no");
  answer = [200, "User-agent: *\nContent-Signal: ai-train=yes\nAllow: /"];
  expect((await raw(`${url}/robots.txt`)).text).not.toContain("ai-train=no");
  answer = [503, "Later"];
  expect((await raw(`${url}/robots.txt`)).status).toBe(503);
});

it("gives the signal to a crawler that has its own group, and tells the owner of a rule that is overruled", async () => {
  const own =
    "# caf\xe9\nUser-agent: ClaudeBot\nDisallow: /x\n\nuser-agent: gptbot\nAllow: /\n\nUser-agent: Own\nContent-Signal: search=no\nAllow: /\n";
  const origin = await startOrigin({
    "/": SITE["index.html"],
    "/robots.txt": (_, res) => res.writeHead(200, { "content-type": "text/plain" }).end(own, "latin1"),
  });
  const config = { robots: { contentSignal: "ai-train=no", disallowAgents: ["GPTBot"] } };
  const served = await serve(origin.url, { config });
  await served.waitFor(/"Allow: \/" for GPTBot, which overrules robots.disallowAgents/);
  const text = (await raw(`${served.url}/robots.txt`)).body.toString("latin1");
  const signed = [...text.matchAll(/agent: (.*)\nContent-Signal: ai-train=no\n/g)].map(([, agent]) => agent);
  expect(signed).toEqual(["ClaudeBot", "gptbot", "GPTBot", "*"]);
  expect(text.replaceAll("Content-Signal: ai-train=no\n", "").slice(0, own.length)).toBe(own);
  const built = await toolfront(["build", tempFolder({ ...SITE, "robots.txt": own })], {
    cwd: tempFolder({ "toolfront.config.json": JSON.stringify(config) }),
  });
  expect(built.stderr).toContain('"robots" in the config has no effect');
});

it("gives a static build only what it has", async () => {
  const folder = tempFolder(SITE);
  const wellKnown = () => Object.entries(contentsOf(folder)).filter(([file]) => /^\.well-known|robots/.test(file));
  await toolfront(["build", folder]);
  expect(wellKnown()).toHaveLength(2);
  await toolfront(["build", folder, "--site", "https://example.com"]);
  expect(wellKnown()).toHaveLength(4);
  expect(`${wellKnown()}`).not.toMatch(/server-card|MCP client|api-catalog/);
});

it("is what `check` finds, in either shape of card, and what it misses on a bare site", async () => {
  const check = async (url) => JSON.parse((await toolfront(["check", url, "--json"])).stdout);
  expect((await check(site.url)).passed.join("\n")).toMatch(
    /AI catalogue.*API catalogue.*Link header.*MCP: a server.*Server card: at \/.webmcp.*Server card: at \/.well-known.*Skills index/s,
  );
  const send = (value) => (_, res) => res.setHeader("content-type", "application/json").end(JSON.stringify(value));
  const bare = await startOrigin({
    "/": SITE["index.html"],
    "/.well-known/ai-catalog.json": send({ entries: [{ type: "application/mcp-server-card+json", url: "/card" }] }),
    "/card": send({
      name: "a/b",
      version: "1",
      description: "Ours",
      remotes: [{ type: "streamable-http", url: "/gone" }],
    }),
  });
  expect((await check(bare.url)).findings.map(({ id }) => id)).toEqual(
    expect.arrayContaining([
      "mcp-broken",
      "catalog-invalid",
      "api-catalog-missing",
      "skills-missing",
      "link-header-missing",
      "robots-missing",
    ]),
  );
});
