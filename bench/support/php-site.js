import { startSharedSite } from "./shared-site.js";

/** Runs a fresh "dokuwiki" or "wordpress". With `publicUrl`, the site takes that as its own address. */
export const startPhpSite = (name, publicUrl) => startSharedSite("site.sh", ["serve", name], publicUrl);
