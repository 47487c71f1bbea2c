// A slow moment in the page, as any loaded machine has, must not cost the list a tool.
import { expect, test } from "vitest";
import { serve, toolfront } from "../support/cli.js";
import { htmlPage } from "../support/files.js";
import { startOrigin } from "../support/http.js";

const STALL = "const stall = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };";
const form = (id) => `<form id=${id} method=post><label>The ${id} <input name=${id}></label></form>`;
const listed = async (url) => JSON.parse((await toolfront(["tools", url, "--json"])).stdout).map(({ name }) => name);

test.each([
  ["look at the page", "Document.prototype", "querySelector"],
  ["reading of the forms", "window", "getComputedStyle"],
])("a form that arrives just after one slow %s is listed", async (_, owner, method) => {
  const slowOnce = `${STALL}
    const quick = ${owner}.${method};
    ${owner}.${method} = function (...args) {
      ${owner}.${method} = quick;
      stall(60);
      setTimeout(() => document.body.insertAdjacentHTML("beforeend", "${form("late")}"), 50);
      return quick.apply(this, args);
    };`;
  const early = owner === "window" ? form("early") : "";
  const site = await serve({
    "index.html": htmlPage("Home", `<p>Welcome</p>${early}`, `<script>${slowOnce}</script>`),
  });
  expect(await listed(site.url)).toContain("prepare_late");
});

test("a page that is too busy to register its tool is waited for", async () => {
  const register = `document.modelContext.registerTool({ name: "late", description: "Late", execute() {} })`;
  const busy = `${STALL} onload = () => setTimeout(() => { stall(2000); setTimeout(() => ${register}, 50); }, 50);`;
  const { url } = await startOrigin({ "/": htmlPage("Own", `<script>${busy}</script>`) });
  expect(await listed(url)).toEqual(["late"]);
});
