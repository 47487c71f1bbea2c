// The unit for which a visitor lets an agent read their own pages.
import { type Address, foldPath } from "../core/paths.ts";

/** These stand before every section of a site, so the segment after them names the section. */
const LANGUAGE = /^[a-z]{2}([-_][a-z]{2,4})?$/;
const SCRIPT = /\.(php|aspx?|jsp|cgi|do)$/;
const PAGE_ENDING = /(\/index)?(\.html?)?(\.md)?$/i;

/** Where platforms that serve every page from one script keep the page's name. */
const ROUTE_PARAMETERS = Object.values({
  DokuWiki: ["id"],
  Joomla: ["option"],
  MediaWiki: ["title"],
  OpenCart: ["route"],
  PrestaShop: ["controller"],
  WordPress: ["page_id", "p", "pagename"],
  Yii: ["r"],
  ZenCart: ["main_page"],
}).flat();

/** `/orders` for `/orders/7`, `/de/konto` for `/de/konto/adressen`, `/index.php?route=account` for OpenCart's orders. */
export function siteSectionOf({ pathname, search }: Address, base: string): string {
  const segmentsOf = (path: string) => foldPath(path).split("/").filter(Boolean);
  const segments = segmentsOf(pathname.replace(PAGE_ENDING, ""));
  const baseSegments = segmentsOf(base);
  const namedAt = segments.findIndex(
    (segment, i) => segment !== baseSegments[i] && !LANGUAGE.test(segment) && !SCRIPT.test(segment),
  );
  if (namedAt >= 0) return `/${segments.slice(0, namedAt + 1).join("/")}`;
  const routes = [...new URLSearchParams(search)]
    .filter(([name]) => ROUTE_PARAMETERS.includes(name))
    .map(([name, value]) => `${name}=${value.toLowerCase().split(/[/:]/).find(Boolean) ?? ""}`);
  return `/${segments.join("/")}${routes.length > 0 ? `?${routes.join("&")}` : ""}`;
}
