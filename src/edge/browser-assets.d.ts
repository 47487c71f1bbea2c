// scripts/build-browser.js writes the module that this describes.

/** Bundles that plan() completes with the site's own values, and the one that the crawler runs in a page. */
export const templates: { loader: string; runtime: string; search: string; render: string };
/** The source of every lazily loaded script, by its hashed file name. */
export const scripts: Record<string, string>;
export const polyfillFile: string;
/** Each pack's bundles, and the binary files in dist/browser that they fetch. */
export const packFiles: Record<string, { page?: string; handlers?: string; binaries: string[] }>;
