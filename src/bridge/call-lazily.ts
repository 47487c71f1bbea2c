import { failure } from "../core/errors.ts";
import { ownUrl } from "./own-url.ts";

/** Set by the build: the bundle of call.ts. */
declare const CALL_FILE: string;

export const loadCalls = (): Promise<typeof import("./call.ts")> => import(ownUrl(CALL_FILE));

/** Loads the code that runs tools, and hands it to `use`. Every failure comes back as a value. */
export const callLazily = (use: (calls: typeof import("./call.ts")) => unknown): Promise<unknown> =>
  loadCalls()
    .then(use)
    .catch(() => failure("unavailable", "The tool's code did not load. Reload the page and try again."));
