// Whether `toolfront check` and Lighthouse's WebMCP audits say the same of the faulty pages and the example sites.
// Then all its agentic audits on the site of `npm start`. Needs Node 22.19 or later. Exits with 1 on a difference or a failure.
import { execFile, execSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import lighthouse from "lighthouse";
import { chromiumOptions, launchChromium } from "../dist/node/browser/chromium.js";
import { checkSite } from "../dist/node/check/check-site.js";
import { CLEAN_SITE, FAULTY_SITE } from "../test/check/pages.js";
import { freePort, judge, scratch, startServer, startToolfront } from "./support/servers.js";

const AUDITS = ["webmcp-registered-tools", "webmcp-schema-validity", "webmcp-form-coverage", "llms-txt"];
const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const node = (args, options) => promisify(execFile)(process.execPath, args, options);

async function serveRoutes(routes) {
  const server = createServer((req, res) => (routes[req.url] ? routes[req.url](req, res) : res.writeHead(404).end()));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

async function startSites() {
  const example = async (name, folder) =>
    (await startToolfront(folder, JSON.parse(readFileSync(inProject(`examples/${name}/toolfront.config.json`))))).url;
  const [service, blog] = [join(scratch, "service"), join(scratch, "blog")];
  await node([inProject("examples/service/build.js"), service]);
  execSync("npm install --ignore-scripts --no-package-lock", { cwd: inProject("examples/blog") });
  await node([inProject("examples/blog/node_modules/astro/astro.js"), "build", "--outDir", blog], {
    cwd: inProject("examples/blog"),
    env: { ...process.env, ASTRO_TELEMETRY_DISABLED: "1" },
  });
  const shop = await startServer(process.execPath, (port) => [inProject("examples/shop/server.js"), `${port}`]);
  return [
    ["faulty", await serveRoutes(FAULTY_SITE), ["/", "/policy", "/cluster", "/csp", "/outdated"]],
    ["clean", await serveRoutes(CLEAN_SITE), ["/"]],
    ["company", await example("company", inProject("examples/company/site")), ["/", "/trails/", "/contact/"]],
    ["service", await example("service", service), ["/"]],
    ["blog", await example("blog", blog), ["/", "/archivio/"]],
    ["shop", (await startToolfront(shop.url)).url, ["/"]],
  ];
}

/** Lighthouse's words for a fault in a form, and the test for our finding of the same. */
const FORM_FAULTS = [
  [/`toolname` attribute is missing/, ({ id, message }) => id === "form-incomplete" && /no toolname/.test(message)],
  [/`tooldescription` attribute/, ({ id, message }) => id === "form-incomplete" && /no tooldescription/.test(message)],
  [/for a required field/, ({ id, severity }) => id === "form-field-unnamed" && severity === "error"],
  [/for an optional field/, ({ id, severity }) => id === "form-field-unnamed" && severity === "warning"],
  [/Add a description/, ({ id, subject }, forms) => id === "parameter-undescribed" && forms.includes(subject)],
];

function lighthouseView({ audits }) {
  const rows = (id) => audits[id].details?.items ?? [];
  const tools = rows("webmcp-registered-tools").flatMap(({ value }) => value.items);
  const issues = rows("webmcp-schema-validity").map(({ issue }) => issue);
  const llms = audits["llms-txt"];
  return {
    tools: tools.map((row) => `${row.tool}${row.element ? " (form)" : ""}`).sort(),
    "form faults": FORM_FAULTS.map(([words]) => issues.filter((issue) => words.test(issue)).length),
    "llms.txt": llms.scoreDisplayMode === "notApplicable" ? "missing" : llms.score === 1 ? "valid" : "invalid",
    bareForms: rows("webmcp-form-coverage").length,
  };
}

function checkView({ tools, findings }) {
  const forms = tools.filter(({ source }) => source.kind === "form").map(({ name }) => name);
  return {
    tools: tools.map(({ name, source }) => `${name}${source.kind === "form" ? " (form)" : ""}`).sort(),
    "form faults": FORM_FAULTS.map(([, isSame]) => findings.filter((finding) => isSame(finding, forms)).length),
    "llms.txt": findings.find(({ id }) => id.startsWith("llms-txt-"))?.id.slice("llms-txt-".length) ?? "valid",
    bareForms: findings.filter(({ id }) => id === "form-not-tool").length,
  };
}

const port = await freePort();
const browser = await launchChromium({}, { args: [...chromiumOptions().args, `--remote-debugging-port=${port}`] });
const rows = [];
const differences = [];
const sites = await startSites();
for (const [site, origin, paths] of sites) {
  for (const path of paths) {
    const { lhr } = await lighthouse(origin + path, { port, onlyAudits: AUDITS, enableErrorReporting: false });
    if (lhr.runtimeError) throw new Error(`Lighthouse failed on ${site} ${path}: ${lhr.runtimeError.message}`);
    const [theirs, ours] = [lighthouseView(lhr), checkView(await checkSite(new URL(origin + path)))];
    const differing = ["tools", "form faults", "llms.txt"].filter((key) => `${theirs[key]}` !== `${ours[key]}`);
    // Lighthouse lists every form without the attributes; we leave out sign-ins and those that a tool stands for.
    if (ours.bareForms > theirs.bareForms) differing.push("bareForms");
    differences.push(...differing.map((key) => `${site} ${path}, ${key}: ${theirs[key]} | ours: ${ours[key]}`));
    const sum = (counts) => counts.reduce((a, b) => a + b);
    rows.push({
      page: `${site} ${path}`,
      tools: `${theirs.tools.length} | ${ours.tools.length}`,
      "form faults": `${sum(theirs["form faults"])} | ${sum(ours["form faults"])}`,
      "llms.txt": `${theirs["llms.txt"]} | ${ours["llms.txt"]}`,
      "forms that could be tools": `${theirs.bareForms} | ${ours.bareForms}`,
    });
  }
}
const [, company] = sites.find(([site]) => site === "company");
const { lhr } = await lighthouse(company, { port, onlyCategories: ["agentic-browsing"], enableErrorReporting: false });
await browser.close();
console.log("Each cell is Lighthouse | check.");
console.table(rows);
for (const difference of differences) console.log(difference);
judge(
  "check agrees with Lighthouse",
  `${differences.length} differences on ${rows.length} pages`,
  differences.length === 0,
);
for (const { id, score, scoreDisplayMode, details } of Object.values(lhr.audits)) {
  // A page with no form has nothing for that audit to judge. Every other one must apply.
  const passes =
    score === 1 || scoreDisplayMode === "informative" || (id.startsWith("webmcp-form") && !details?.items?.length);
  judge(`${id} on the example site`, passes ? scoreDisplayMode : JSON.stringify(details ?? scoreDisplayMode), passes);
}
process.exit();
