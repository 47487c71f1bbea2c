import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tokenProblems } from "../../src/config/origin-trial.ts";
import { loadConfig } from "../../src/node/live/config-file.ts";
import { projectPath, tempFolder } from "../support/files.js";
import { trialToken } from "../support/trial-token.js";

const load = (content) => loadConfig(join(tempFolder({ "my.json": content }), "my.json"));

describe("a config file", () => {
  const text = JSON.stringify({ version: 1, exclude: ["/perché"] }, null, 2);

  test.each([
    ["a BOM and CRLF", `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["UTF-16LE", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16BE", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["a comment and a trailing comma", `// mine\n${text.replace("]", "],")}`],
  ])("reads the same with %s", (_, content) => {
    expect(load(content)).toEqual(load(text));
    expect(load(content).exclude).toEqual(["/perché"]);
  });

  test.each([
    ['{"exlude": []}', /my\.json: exlude: unknown key\. Did you mean "exclude"\?/],
    ['{"packs": {"serach": false}}', /packs\.serach: unknown key\. Did you mean "search"\?/],
    ['{"packs": {"search": "off"}}', /packs\.search: found "off"\. Write true or false, or an object/],
    ['{"packs": {"search": {"zzzzzz": 1}}}', /packs\.search\.zzzzzz: unknown key/],
    ['{"tools": {"search_site": {"name": "a b"}}}', /tools\.search_site\.name: Use 1 to 128 letters/],
    [
      '{"tools": {"search_site": {"name": "read_llms_txt"}}}',
      /my\.json: tools\.search_site: two tools are named "read_llms_txt"/,
    ],
    ['{"exclude": ["admin"]}', /exclude\[0\]: Start a path pattern with "\/"/],
    ['{"site": "example.com"}', /site: Give the full public address/],
    ['{"proxy": {"trustForwarded": ["me"]}}', /proxy\.trustForwarded\[0\]: Give an IP address/],
    ['{"markdown": {"main": "div >> ["}}', /markdown\.main: Give a CSS selector/],
    ['{"version": 2}', /version: This Toolfront reads version 1/],
    ['{\n  "enabled" true\n}', /my\.json: line 2, column 13: not valid JSON \(colon expected\)/],
    [Buffer.from(text, "latin1"), /my\.json: not UTF-8 text\. Save it as UTF-8/],
  ])("names the file, the key and the fix for %s", (content, message) => {
    expect(() => load(content)).toThrow(message);
  });
});

describe("a rule that hides", () => {
  const hiding = (selector) => ({ packs: { actions: { list: [{ selector, hidden: true }] } } });

  test.each([
    ...["/staff ", "/staff\u00a0", "/ staff", "/staff\n", "/staff, /members", "/staff,/members", "/staff /members"],
    ...["/staff;/members", "/staff,", "/staff#pay", "//example.com/staff", "/staff\\pay", "/(staff|members)"],
    ...["/{staff,members}", "/users/:id", "/users/[0-9]+", "/staff/(.*)", "/a?b=1, /members", "/a?b=1 "],
  ])("is refused as the pattern %j", (pattern) => {
    expect(() => load(JSON.stringify({ exclude: ["/a", pattern] }))).toThrow(`exclude[1]: ${JSON.stringify(pattern)} `);
  });

  test("is refused with an invisible character, which is spelt out", () => {
    expect(() => load('{"actionUrls": ["/pay\u200b"]}')).toThrow('actionUrls[0]: "/pay%E2%80%8B" holds');
  });

  test.each([
    ...["button:contains(Delete)", "form :SUBMIT", "[name!=keep]", "a[href=/delete]", "[data-id=7]", "#7", "> a"],
  ])("is refused as the selector %s", (selector) => {
    expect(() => load(JSON.stringify(hiding(selector)))).toThrow(`list[0].selector: ${JSON.stringify(selector)} `);
  });

  test.each([
    ['{"exclude": ["/staff"],\n "exclude": ["/members"]}', "line 2, column 13: exclude is given twice"],
    ['{"tools": {"search_site": {"hidden": true}, "search_site": {}}}', "tools.search_site is given twice"],
    ['{"packs": {"forms": {"list": [{"selector": "a", "selector": "b"}]}}}', "packs.forms.list[0].selector is given"],
  ])("is refused in %s", (content, message) => {
    expect(() => load(content)).toThrow(message);
  });

  test("still opens where it means what it says", () => {
    const exclude = [
      "/my docs",
      "/Smith, John",
      "/a,b",
      "/wiki/Talk:Tea_(drink)",
      "/*.php$",
      "!/admin",
      "/.*",
      "/a%20",
    ];
    exclude.push("/*?ids[]=1", "/go?to=/a,/b", "/می\u200cخواهم", "/users/*/pay", "*/*.pdf");
    expect(load(JSON.stringify({ exclude })).exclude).toEqual(exclude);
    expect(load('{"exclude": ["/a"], "exclude": ["/a"]}').exclude).toEqual(["/a"]);
    expect(load('{"markdown": {"remove": ["p:contains(Advert)"]}}').markdown.remove).toHaveLength(1);
    const selectors = [
      '[title=":contains(a) [1]" i]',
      "#\\37 a",
      ".md\\:text",
      "li:has(> a):nth-child(2n + 1)",
      "[é=à]",
    ];
    for (const selector of selectors)
      expect(load(JSON.stringify(hiding(selector))).packs).toMatchObject(hiding(selector).packs);
  });
});

test.each([
  [{}, "https://site.test", []],
  [{ isSubdomain: true }, "https://www.site.test", []],
  [{}, "https://www.site.test", [/another origin/]],
  [{ isSubdomain: true }, "https://mysite.test", [/another origin/]],
  [{}, "https://site.test:8443", [/another origin/]],
  [{ expiry: Date.UTC(2026, 10, 17) / 1000 }, "https://site.test", [/^expired on 2026-11-17/]],
  [{ expiry: Date.UTC(2026, 11, 5) / 1000 }, "https://site.test", [/^expires on 2026-12-05/]],
  [{ feature: "Other" }, "https://site.test", [/not WebMCP/]],
  [{ expiry: "soon" }, "https://site.test", [/not an origin-trial token/]],
])("the trial token %j at %s", (fields, origin, expected) => {
  const problems = tokenProblems(trialToken(fields), origin, new Date("2026-12-01"));
  expect(problems.map(({ message }) => message)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test("the generated references are up to date", () => {
  expect(
    execFileSync(process.execPath, ["scripts/generate-docs.js", "--check"], { cwd: projectPath(), encoding: "utf8" }),
  ).toBe("");
});
