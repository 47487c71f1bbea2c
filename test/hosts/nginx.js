import { join } from "node:path";
import { vi } from "vitest";
import which from "which";
import { startProcess } from "../support/cli.js";
import { tempFolder } from "../support/files.js";
import { freePort, raw } from "../support/http.js";

const NGINX = which.sync("nginx", { nothrow: true, path: `${process.env.PATH}:/usr/sbin` });
export const hasNginx = !!NGINX;

/** For one process, with these lines in its `http` block. */
export function nginxConfig(http) {
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${name};`);
  return `daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${temporary.join(" ")}
      types { text/html html; text/css css; text/plain txt; application/javascript js; application/json json; }
      default_type application/octet-stream;
      ${http}
    }`;
}

/** Runs nginx with these lines in its `server` and `http` blocks. */
export async function startNginx({ server, http = "" }) {
  const port = await freePort();
  const prefix = tempFolder({ "nginx.conf": nginxConfig(`${http} server { listen 127.0.0.1:${port}; ${server} }`) });
  const running = startProcess(NGINX, ["-p", prefix, "-c", join(prefix, "nginx.conf"), "-e", "stderr"]);
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(() => raw(url), { timeout: 30_000 });
  return { ...running, url };
}
