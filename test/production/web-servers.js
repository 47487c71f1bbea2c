// Real nginx, Caddy and Apache, with little but a recipe in their config.
import { execFileSync } from "node:child_process";
import { chmodSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { vi } from "vitest";
import which from "which";
import { nginxConfig } from "../hosts/nginx.js";
import { startProcess } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { raw } from "../support/http.js";
import { blocksUnder, recipe } from "./recipes.js";

const find = (name) => which.sync(name, { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });
const PROGRAMS = { nginx: find("nginx"), Caddy: find("caddy"), Apache: find("apache2") };
export const SERVERS = Object.keys(PROGRAMS);
export const has = (server) => !!PROGRAMS[server];

/** Debian switches these on, and compresses pages. */
const APACHE_DEFAULTS =
  "mpm_event authz_core authz_host authz_user authn_core authn_file auth_basic dir mime filter deflate";
const APACHE_NEEDS = { proxy_http: ["proxy"], proxy_balancer: ["slotmem_shm"] };

function apacheConfig(text, folder, setUp, port) {
  const named = blocksUnder([setUp], "sh")
    .join("")
    .match(/(?<=a2enmod ).*/g);
  const names = [APACHE_DEFAULTS, ...named].join(" ").split(" ");
  const modules = new Set(names.flatMap((name) => [...(APACHE_NEEDS[name] ?? []), name]));
  return `${[...modules].map((name) => `LoadModule ${name}_module /usr/lib/apache2/modules/mod_${name}.so`).join("\n")}
    ServerName localhost
    DefaultRuntimeDir ${folder}
    PidFile ${folder}/pid
    ErrorLog ${folder}/errors
    User nobody
    Group nogroup
    TypesConfig /dev/null
    AddType text/html .html
    AddOutputFilterByType DEFLATE text/html
    Listen 127.0.0.1:${port}
    ${text}`;
}

/** With the line that the manual gives for Caddy 2.6. */
function caddyConfig(text) {
  const isOld = /^v?2\.6\./.test(execFileSync(PROGRAMS.Caddy, ["version"], { encoding: "utf8" }));
  return `{\nadmin off\n}\n${isOld ? text.replace("lb_policy first", "$&\nbuffer_requests") : text}`;
}

const COMMANDS = {
  nginx: (text, folder, file) => [nginxConfig(text), ["-p", folder, "-c", file, "-e", "stderr"]],
  Caddy: (text, _, file) => [caddyConfig(text), ["run", "--adapter", "caddyfile", "--config", file]],
  Apache: (text, folder, file, ...rest) => [
    apacheConfig(text, folder, ...rest),
    ["-d", folder, "-f", file, "-DFOREGROUND"],
  ],
};

/** A folder that Apache's workers may read, who are not root. */
export function openFolder(files) {
  const folder = tempFolder(files);
  for (const path of [folder, dirname(folder)]) chmodSync(path, 0o755);
  return folder;
}

/** Runs a server's recipe for a set-up. `edit` changes it as the manual says for sites of files. */
export async function startRecipe(setUp, server, ports, { own, edit = (text) => text } = {}) {
  const folder = openFolder();
  const file = join(folder, "config");
  const [config, args] = COMMANDS[server](edit(recipe(setUp, server, ports, own)), folder, file, setUp, ports.front);
  writeFileSync(file, config);
  const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
  // Apache signals its whole process group when it stops.
  const running = startProcess(PROGRAMS[server], args, { env, detached: true });
  const url = `http://127.0.0.1:${ports.front}`;
  const ended = running.exited.then(() => Promise.reject(new Error(`${server} ended:\n${running.output()}`)));
  await Promise.race([ended, vi.waitFor(() => raw(url), { timeout: 30_000 })]);
  return { ...running, url, folder };
}
