import type { Command } from "commander";
import { ConfigError } from "../config/parse.ts";
import { isFailure } from "../core/errors.ts";
import { knownToken } from "../node/admin/token.ts";
import { describeNetworkError, JobError } from "../node/errors.ts";
import type { Refreshed } from "../node/indexing/crawl/reread.ts";
import { loadConfig } from "../node/live/config-file.ts";
import { privateFolder } from "../node/live/private-folder.ts";
import { consoleLog as log } from "../node/log.ts";
import { configOption, dataOption } from "./options.ts";

const USUAL_ADMIN_PORT = 8081;

const OUTCOMES: Record<Refreshed["status"], string> = {
  indexed: "is indexed as it is now",
  unchanged: "has not changed",
  removed: "has left the index",
  skipped: "is not indexed",
  kept: "keeps its last good text",
};

export function refreshCommand(program: Command): void {
  program
    .command("refresh")
    .description("make a running server read these pages again now")
    .argument("<path...>", "the pages' paths or URLs")
    .option("--admin <url>", `the server's admin address (default: the config's admin port, or ${USUAL_ADMIN_PORT})`)
    .addOption(configOption())
    .addOption(dataOption())
    .action(async (paths: string[], flags: { admin?: string; config?: string; data: string }) => {
      const admin = flags.admin ?? `http://127.0.0.1:${loadConfig(flags.config).admin.port ?? USUAL_ADMIN_PORT}`;
      const url = /^https?:\/\//i.test(admin) ? URL.parse("refresh", admin.replace(/\/?(#.*)?$/, "/")) : null;
      if (!url)
        throw new ConfigError(
          `--admin ${admin} is not an address. Write it like http://127.0.0.1:${USUAL_ADMIN_PORT}.`,
        );
      // The link that `serve` prints holds the token.
      const token =
        new URLSearchParams(new URL(admin).hash.slice(1)).get("token") ?? knownToken(privateFolder(flags.data));
      const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
      const response = await fetch(url, {
        method: "POST",
        headers,
        body: JSON.stringify({ paths }),
        redirect: "error",
      }).catch((error) => {
        const cause = describeNetworkError(error.cause ?? error);
        throw new JobError(
          `Cannot reach ${url.origin} (${cause}). Start serve with --admin-port, and name it with --admin.`,
        );
      });
      const answer: unknown = await response.json().catch(() => undefined);
      if (isFailure(answer)) throw new JobError(answer.error.message);
      const pages = (answer as { pages?: Refreshed[] } | undefined)?.pages;
      if (!pages)
        throw new JobError(`${url.origin} is not Toolfront's admin port: it answered with status ${response.status}.`);
      for (const { path, status, detail } of pages)
        log.info(`${path} ${OUTCOMES[status]}${detail ? ` (${detail})` : ""}.`);
      if (pages.some(({ status }) => status === "kept")) process.exitCode = 1;
    });
}
