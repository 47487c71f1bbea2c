import { existsSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { serve, toolfront } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { raw, startOrigin, TAG } from "../support/http.js";
import { BAKERY, serveConsole } from "./console.js";

let site;
beforeAll(async () => {
  site = await serveConsole(BAKERY, { env: { TOOLFRONT_CHROMIUM: "/nowhere" }, args: ["--origin-host", "keep"] });
});

describe("the admin port", () => {
  test("tells nothing without the token", async () => {
    for (const path of ["/metrics", "/api/state", "/api/usage", "/api/calls.csv", "/api/found", "/api/index"]) {
      expect((await raw(site.adminUrl + path)).status).toBe(401);
      expect((await site.admin(path, undefined, { authorization: `Bearer ${site.token}x` })).status).toBe(401);
      expect((await site.admin(path)).status).toBe(200);
    }
    const page = await raw(site.adminUrl);
    expect(page.text).not.toContain("Bakery");
    expect(page.headers["content-security-policy"]).toMatch(/^default-src 'none'; script-src 'self';/);
  });

  test("refuses other host names and other origins, even with the token", async () => {
    const statusWith = async (headers) => (await site.admin("/api/state", undefined, headers)).status;
    expect(await statusWith({ host: "rebound.example" })).toBe(403);
    expect(await statusWith({ origin: site.url })).toBe(403);
    expect(await statusWith({ origin: "null" })).toBe(403);
    expect(await statusWith({ host: "localhost:9", origin: "http://localhost:9" })).toBe(200);
  });

  test("is on loopback, and not reachable through the public port", async () => {
    expect(site.adminUrl).toMatch(/^http:\/\/127\.0\.0\.1:/);
    const headers = { authorization: `Bearer ${site.token}`, host: new URL(site.adminUrl).host };
    for (const path of ["/metrics", "/api/state", "/.webmcp/api/state", "/.webmcp/metrics"]) {
      expect((await raw(site.url + path, { headers })).status).toBe(404);
    }
    const origin = await startOrigin({});
    const { code, stderr } = await toolfront(["serve", origin.url, "--admin-port", `${origin.port}`]);
    expect([code, stderr]).toEqual([2, expect.stringContaining("is the site's own")]);
  });

  test("keeps its token private, even where the data folder lies within the site", async () => {
    const folder = tempFolder(BAKERY);
    const inside = await serveConsole(folder, { args: ["--data", join(folder, "data")], indexed: false });
    expect(statSync(join(folder, "data/.private/admin-token")).mode & 0o777).toBe(0o600);
    expect((await raw(`${inside.url}/data/.private/admin-token`)).status).toBe(404);
  });

  test("takes a token from the environment, which it does not print, and refuses a short one", async () => {
    const token = "a-token-for-the-whole-fleet";
    const config = { admin: { allowedHosts: ["Admin.example"] } };
    const replica = await serveConsole(BAKERY, { env: { TOOLFRONT_ADMIN_TOKEN: token }, config, indexed: false });
    expect((await replica.admin("/metrics", undefined, { host: "admin.example" })).status).toBe(200);
    expect(replica.output()).not.toContain(token);
    const args = ["serve", replica.target, "--port", "0", "--admin-port", "0"];
    expect(await toolfront(args, { env: { TOOLFRONT_ADMIN_TOKEN: "short" } })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("16 to 512"),
    });
  });

  test("explains bad requests, and a missing Chromium", async () => {
    const messageOf = async (path, body) => (await site.api(path, body)).error.message;
    expect(await messageOf("usage?days=2")).toMatch(/one of 1, 7, 30/);
    expect(await messageOf("config", { revision: "", change: { set: "pack", id: "nope", on: true } })).toMatch(
      /change\.id/,
    );
    expect(await messageOf("page-tools", { path: "/" })).toMatch(/Chromium was not found/);
  });

  test("reads a page as agents do, and only pages that they may read", async () => {
    const page = await site.api("read", { path: "/faq.html" });
    const served = await raw(`${site.url}/faq.html.md`);
    expect(page).toMatchObject({
      text: served.text,
      tokens: { markdown: Number(served.headers["x-markdown-tokens"]) },
      notes: [],
    });
    expect((await site.api("read", { path: "/nope" })).error.message).toBe(
      "/nope answers with status 404. Check the path.",
    );
    const other = await startOrigin({});
    for (const path of ["/admin/", "/logout", other.url]) {
      expect((await site.api("read", { path })).error.code).toBe("not_allowed");
    }
    expect(other.requests).toEqual([]);
  });
});

describe("the config file", () => {
  const tagOf = async (server) => (await raw(server.url)).text.match(TAG)?.[0];

  test("is made by the first switch, and holds neither flags nor the token", async () => {
    expect(existsSync(site.configFile)).toBe(false);
    await site.change({ set: "enabled", on: false });
    expect(await tagOf(site)).toBeUndefined();
    expect(site.configText()).toBe('{\n  "version": 1,\n  "enabled": false\n}\n');
    await site.change({ set: "enabled", on: true });
    expect(await tagOf(site)).toContain("search");
  });

  test("gets the owner's word on facts, which agents hear at once and with no new crawl", async () => {
    const { finishedAt } = (await site.api("state")).index;
    const services = async () => (await site.call("get_services")).services;
    await site.change({ set: "fact", id: "question:Do you deliver?", on: false });
    expect((await site.call("answer_question", { question: "Do you deliver?" })).count).toBe(0);
    await site.change({ set: "fact", id: "question:Do you deliver?", on: true });
    expect((await site.call("answer_question", { question: "Do you deliver?" })).count).toBe(1);

    await site.change({ set: "factName", id: "service:Wedding cakes", name: "Cakes" });
    await site.change({ set: "factName", id: "service:Wedding cakes", name: "Party cakes" });
    expect(await services()).toMatchObject([{ name: "Party cakes", price: "120" }]);
    await site.change({ set: "factRemoved", id: "service:Wedding cakes" });
    expect(await services()).toMatchObject([{ name: "Wedding cakes" }]);

    await site.change({ set: "factName", id: "organization", name: "The Corner" });
    await site.change({ set: "factName", id: "contact:hello@bakery.example", name: "hi@bakery.example" });
    expect(await site.call("get_site_profile")).toMatchObject({
      organization: { name: "The Corner" },
      contacts: [{ type: "email", value: "hi@bakery.example" }],
    });
    const { index } = await site.api("state");
    expect([index.finishedAt, index.progress]).toEqual([finishedAt, undefined]);
  });

  test("is left alone by a change that would break it", async () => {
    const before = site.configText();
    const rename = (name) => site.change({ set: "toolText", id: "search_site", name, description: "" });
    expect((await rename("no spaces")).error.message).toMatch(/^A name has only letters/);
    expect((await rename("answer_question")).error.message).toMatch(/already named "answer_question"/);
    expect(site.configText()).toBe(before);
  });

  test("lists a hidden tool, though another has taken its name", async () => {
    await site.change({ set: "tool", id: "read_llms_txt", on: false });
    const { tools } = await site.change({
      set: "toolText",
      id: "list_site_pages",
      name: "read_llms_txt",
      description: "",
    });
    expect(tools.filter(({ name }) => name === "read_llms_txt")).toMatchObject([
      { id: "read_llms_txt", hidden: true },
      { id: "list_site_pages", hidden: false },
    ]);
  });

  test("is not overwritten after a change by hand, be it good or broken", async () => {
    const { revision } = (await site.api("state")).config;
    const change = { set: "enabled", on: false };
    writeFileSync(site.configFile, '{"polyfill": true}');
    expect((await site.admin("/api/config", { revision, change })).status).toBe(409);
    expect(site.configText()).toBe('{"polyfill": true}');
    writeFileSync(site.configFile, '{"polyfill": tru');
    expect((await site.change(change)).error.message).toMatch(/Correct the file first.*line 1/);
    expect(site.configText()).toBe('{"polyfill": tru');
  });

  test("is followed without a dashboard too: flags win, mistakes change nothing, exclusions re-index", async () => {
    const plain = await serve(BAKERY, {
      config: { crawl: { via: "origin" } },
      args: ["--site", "https://flag.example"],
    });
    const save = (text) => writeFileSync(plain.configFile, text);
    const edited = { site: "https://file.example", crawl: { via: "origin" }, packs: { facts: false } };
    save(`\ufeff${JSON.stringify({ ...edited, exclude: ["/faq.html"] })}\r\n`);
    await plain.waitFor(/Reloaded[\s\S]*Indexed 2 pages/);
    const tag = await tagOf(plain);
    expect(tag).not.toContain("facts");
    expect((await plain.call("search_site", { query: "rye" })).results[0].url).toBe("https://flag.example/");

    const mistakes = [
      [() => save('{"enabeld": false}'), /Did you mean "enabled"\?\nThe last good config keeps running/],
      [() => save(""), /is empty/],
      [() => save("// Our shop\n"), /not valid JSON/],
      [() => rmSync(plain.configFile), /is gone/],
    ];
    for (const [make, warning] of mistakes) {
      make();
      await plain.waitFor(warning);
      expect(await tagOf(plain)).toBe(tag);
    }
    save('{"enabled": false, "crawl": {"via": "origin"}}');
    await expect.poll(() => tagOf(plain)).toBeUndefined();
    expect(plain.output()).not.toContain("Dashboard");
  });
});
