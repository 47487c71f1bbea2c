// No systemd runs here, so the unit is verified, and its command is run as systemd would run it.
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import which from "which";
import { callOverHttp } from "../hosts/site.js";
import { CLI, startProcess } from "../support/cli.js";
import { htmlPage, tempFolder } from "../support/files.js";
import { freePort, startOrigin } from "../support/http.js";
import { blocksUnder } from "./recipes.js";

const [UNIT, ENVIRONMENT] = blocksUnder(["systemd"], "ini");
const settingsOf = (text) => Object.fromEntries([...text.matchAll(/^(\w+)=(.*)/gm)].map((match) => match.slice(1)));

it.runIf(which.sync("systemd-analyze", { nothrow: true }))("the unit passes systemd's own check", () => {
  const folder = tempFolder({ "toolfront@.service": UNIT.replace(/(?<=ExecStart=)\S+/, process.execPath) });
  const { status, stderr } = spawnSync("systemd-analyze", ["verify", join(folder, "toolfront@.service")], {
    encoding: "utf8",
  });
  expect([status, stderr.match(/.*toolfront.*/g)]).toEqual([0, null]);
});

it("the template runs two sites, each in its own folder, and they stop cleanly", async () => {
  const root = tempFolder();
  const started = ["shop", "blog"].map(async (name) => {
    const unit = settingsOf(UNIT.replaceAll("%i", name));
    const origin = await startOrigin({ "/": htmlPage(name, `<p>All about the ${name}.</p>`) });
    const env = { ...settingsOf(ENVIRONMENT), ORIGIN: origin.url, SITE: origin.url, PORT: `${await freePort()}` };
    env.OPTIONS = env.OPTIONS.replace("8081", await freePort());
    // systemd splits $NAME into words, and leaves a name in braces whole.
    const args = unit.ExecStart.split(" ").flatMap((word) => {
      const [, brace, variable] = /^\$(\{?)(\w+)/.exec(word) ?? [];
      return !variable ? word : brace ? env[variable] : env[variable].split(" ");
    });
    expect(unit.WorkingDirectory).toBe(`/var/lib/${unit.StateDirectory}`);
    const cwd = root + unit.WorkingDirectory;
    mkdirSync(cwd, { recursive: true });
    const running = startProcess(process.execPath, [CLI, ...args.slice(1)], { cwd });
    await running.waitFor(/Dashboard: .*Indexed 1 page/s);
    const { results } = await callOverHttp(`http://127.0.0.1:${env.PORT}`, "search_site", { query: "about" });
    return [results.map(({ title }) => title), readdirSync(cwd), await running.stop()];
  });
  expect(await Promise.all(started)).toEqual(["shop", "blog"].map((name) => [[name], [".toolfront"], 0]));
});
