// The Check screen. It takes a path, so it can be aimed at this server's site and no other.

import { messageOf, ToolError } from "../../core/errors.ts";
import { generated } from "../../edge/responses.ts";
import { renderHtml } from "../check/html.ts";
import type { CheckReport } from "../check/report.ts";
import { checkOnThread } from "../check/thread.ts";
import type { CheckStatus } from "./api-types.ts";
import type { AdminContext } from "./context.ts";
import { pageAddress } from "./read-page.ts";
import { withBrowser } from "./trial-tab.ts";

/** Keeps the last report until the server stops. */
export function createChecker(context: AdminContext) {
  let last: CheckReport | undefined;
  let [running, failure]: (string | undefined)[] = [];
  return {
    last: () => last,
    status: (): CheckStatus => ({ running, failure, checkedAt: last?.checkedAt }),
    async run({ path, call }: { path: string; call?: boolean }): Promise<CheckReport> {
      const url = pageAddress(context, path);
      const upstreams = context.crawlAddress().aliases;
      return withBrowser(async () => {
        [running, failure] = [path, undefined];
        try {
          last = await checkOnThread({ url: url.href, call, upstreams, staysOnOrigin: true });
          return last;
        } catch (error) {
          failure = messageOf(error);
          throw error;
        } finally {
          running = undefined;
        }
      });
    },
    /** `shownAt` names the report that the owner is looking at. */
    async html(shownAt: string | null): Promise<Response> {
      if (shownAt && shownAt !== last?.checkedAt)
        throw new ToolError("not_found", "A newer check has replaced this report.");
      if (!last) throw new ToolError("not_found", "Nothing has been checked yet.");
      const headers = { "content-disposition": 'attachment; filename="check.html"' };
      return generated(await renderHtml(last), "text/html; charset=utf-8", headers);
    },
  };
}
