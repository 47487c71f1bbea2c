// Run by the crawler in a page that it renders.
import { getOuterHTML } from "domutils";
import { readLiveDom } from "../text/live-dom/read.ts";

/** What a visitor sees, as HTML: shadow roots flattened, hidden parts left out. */
export const visibleHtml = getOuterHTML(readLiveDom(document), { encodeEntities: "utf8" });
