import { serve, startProcess } from "./cli.js";
import { freePort } from "./http.js";
import { sharedPath } from "./shared.js";

export const LOGIN = { user: "owner", password: "owner-test-pass" };

/** Runs a fresh "dokuwiki" or "wordpress". With `publicUrl`, the site takes that as its own address. */
export async function startPhpSite(name, publicUrl = "") {
  const args = [sharedPath("sites/site.sh"), "serve", name, `${await freePort()}`];
  const site = startProcess("bash", args, { env: { ...process.env, PUBLIC_URL: publicUrl } });
  const [, url] = await site.waitFor(/ready (\S+)\n/);
  return { url, stop: site.stop };
}

/** The site behind `toolfront serve`, set up as in production. */
export async function servePhpSite(name, options) {
  const port = await freePort();
  const origin = await startPhpSite(name, `http://127.0.0.1:${port}`);
  return { ...(await serve(origin.url, { port, ...options })), origin };
}
