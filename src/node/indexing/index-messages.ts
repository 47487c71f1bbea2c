// What passes between a server and its indexing process.

import type { CrawlProgress } from "./crawl/report.ts";
import type { Refreshed, RereadRequest } from "./crawl/reread.ts";
import type { CrawlResult } from "./index-site.ts";
import type { SiteToIndex } from "./job.ts";
import type { Published } from "./publisher.ts";
import type { StoredAmendment } from "./snapshot-folder.ts";

/** Names the page that is being converted, so that it is known if the process dies of it. */
export const CONVERTING_FILE = "converting";

export type StoredSiteToIndex = SiteToIndex & { pages: string };

export interface WorkerStart {
  job: StoredSiteToIndex;
  /** A snapshot is being served already, so nobody waits for this one. */
  inBackground: boolean;
}

export type Command = { do: "crawl"; mayYield?: boolean } | ({ do: "reread" } & RereadRequest) | { do: "rebuild" };

export interface Results {
  /** Undefined if it yielded to another server's crawl. */
  crawl: CrawlResult | undefined;
  reread: Refreshed[] | undefined;
  rebuild: boolean;
}

export type IndexMessage =
  | { progress: CrawlProgress }
  | { published: Published }
  | { amended: StoredAmendment }
  /** A database's path. */
  | { damaged: string }
  | { id: number; result: unknown }
  | { id: number; failure: string; isSiteFault: boolean };
