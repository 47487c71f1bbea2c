// What the parts of the Next.js adapter agree on.
import type { Config } from "../../config/schema.ts";

/** Where the owner puts the route. */
export const ROUTE = "/api/toolfront";
/** From the project's folder. Outside `.next`, which every build empties. */
export const SNAPSHOT_FOLDER = ".toolfront/next-snapshot";
/** Marks the route's own requests to the app, which no rewrite may send back to it. */
export const OWN_REQUEST = "x-toolfront-own";

/** The path of the host's own adapter, while ours stands in its place. */
export const HOST_ADAPTER_ENV = "TOOLFRONT_HOST_ADAPTER";

/** Next.js writes this into the route's code, as TOOLFRONT_SITE. */
export interface NextSite {
  config: Config;
  base: string;
  /** Under `next dev`, the path of the module that indexes while it serves. */
  devModule?: string;
}

/** The same for the component, as TOOLFRONT_TAG. It may reach browsers. */
export interface NextTag {
  src: string;
  packs: string;
  tokens: string[];
}
