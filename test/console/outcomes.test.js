// A call is counted as the agent got it.
import { beforeAll, describe, expect, test } from "vitest";
import { endingOf } from "../../src/core/usage.ts";
import { openTab } from "../support/browser.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";
import { serveConsole } from "./console.js";
import { openDashboard } from "./dashboard.js";

test.each([
  ["write", { status: "done", stepsDone: 2 }, "ok"],
  ["write", { status: 200, body: "Saved" }, "ok"],
  ["write", { status: "failed", stepsDone: 1 }, "failed"],
  ["write", { status: "invalid", stepsDone: 0 }, "failed"],
  ["write", { isError: true, content: [] }, "failed"],
  ["write", { status: "stopped", stepsDone: 2 }, "failed", 3],
  ["write", { error: { code: "unconfirmed" }, stepsDone: 0 }, "unconfirmed", 1],
  ["write", { error: { code: "denied" }, stepsDone: 1 }, "denied"],
  ["write", { status: "stopped", stepsDone: 1e9 }, "failed", 1000],
  ["write", { status: "stopped", stepsDone: 1.5 }, "failed"],
  ["write", { status: "stopped", stepsDone: -1 }, "failed"],
  ["write", { status: "loading" }, "pending"],
  ["write", { status: "pending" }, "pending"],
  ["page", { status: "loading" }, "ok"],
  ["read", { order: 7, status: "failed" }, "ok"],
  ["read", { status: "stopped", stepsDone: 1 }, "failed", 2],
])("a %s tool's %j counts as %s", (effect, result, outcome, step) => {
  expect(endingOf({ effect }, result)).toEqual({ outcome, step });
});

describe("in a page", () => {
  let site;
  const broken = (_, res) =>
    res.writeHead(500, { "content-type": "text/html" }).end(htmlPage("Broken", "<p>Sorry.</p>"));
  const desk = `<p>Repairs of every bicycle.</p>
    <button onclick="fetch('/broken', {method: 'POST'})">Archive</button>
    <button onclick="fetch('/fine', {method: 'POST'})">Star</button>
    <form method="post" action="/broken"><button>Close ticket</button></form>
    <form method="post" action="/"><label>Title <input name="title" required></label><button>Rename</button></form>`;
  const book = { description: "Books a repair.", http: { method: "POST", path: "/fine" } };

  beforeAll(async () => {
    const origin = await startOrigin({
      "/": htmlPage("Desk", desk),
      "/broken": broken,
      "/fine": (_, res) => res.end(),
    });
    site = await serveConsole(origin.url, {
      config: { usage: { misses: true }, packs: { custom: { tools: { book } } } },
    });
  });

  async function lastOutcome(tool = "run_page_action") {
    const rows = (await site.admin("/api/calls.csv")).text.replaceAll('"', "").split("\r\n");
    return rows.findLast((row) => row.includes(tool))?.split(",")[4];
  }
  async function press(tab, label, answer) {
    const result = tab.call("run_page_action", { steps: [{ press: label }] });
    if (answer) await tab.page.getByRole("button", { name: answer, exact: true }).click();
    return result;
  }

  test("presses that work, get a 500, are denied, are invalid and are ignored each get their own outcome", async () => {
    const tab = await openTab(site.url);
    for (const [label, answer, outcome] of [
      ["Star", "Allow", "ok"],
      ["Archive", "Allow", "failed"],
      ["Star", "Deny", "denied"],
      ["Rename", undefined, "failed"],
    ]) {
      await press(tab, label, answer);
      await expect.poll(lastOutcome, { message: label }).toBe(outcome);
    }
    const ignored = tab.call("book").catch(() => {});
    await tab.page.getByRole("button", { name: "Allow" }).waitFor();
    await tab.page.goto(`${site.url}/?elsewhere`);
    await expect.poll(() => lastOutcome("book")).toBe("unanswered");
    await tab.context.close();
    await ignored;
    expect((await site.api("usage")).total).toMatchObject({ calls: 5, errors: 2, denied: 1, unanswered: 1 });
  });

  test("a press that loads a page is pending until the agent is given its outcome, and stays one call", async () => {
    const tab = await openTab(site.url);
    const figures = async () => (await site.api("usage")).tools.find(({ tool }) => tool === "run_page_action");
    const { calls = 0, errors = 0 } = (await figures()) ?? {};
    expect((await press(tab, "Close ticket", "Allow")).status).toBe("loading");
    await tab.page.waitForURL(/broken/);
    await expect.poll(lastOutcome).toBe("pending");
    expect((await tab.call("view_page")).outcome.httpStatus).toBe(500);
    await expect.poll(lastOutcome).toBe("failed");
    expect(await figures()).toMatchObject({ calls: calls + 1, errors: errors + 1, pending: 0 });
    expect(await site.api("failing-steps")).toEqual([]);
  });

  test("a search with only weak matches is unanswered", async () => {
    const tab = await openTab(site.url);
    const query = "bicycle insurance premiums abroad";
    expect(await tab.call("search_site", { query })).toMatchObject({ count: 1, note: expect.stringMatching(/^Weak/) });
    await expect.poll(async () => (await site.api("usage")).misses).toMatchObject([{ text: query }]);
  });

  test("Tools says which step has begun to fail, until the tool works again", async () => {
    const report = (fields) => site.beacon({ tool: "book", pack: "custom", ...fields });
    await report({ outcome: "ok" });
    for (const step of [2, 3, 3]) await report({ outcome: "failed", step });
    await report({ outcome: "denied", step: 1 });
    await report({ outcome: "pending" });
    await report({ outcome: "failed", step: 3, settles: true });
    expect((await report({ outcome: "failed", step: 1001 })).status).toBe(400);
    const owner = await openDashboard(site.link);
    await owner.open("Tools");
    await owner.sees(/Books a repair.\s+Step 3 has failed 3 times since \d+ \w+\. The tool last worked on \d+ \w+\./);
    await report({ outcome: "ok" });
    expect(await site.api("failing-steps")).toEqual([]);
  });
});
