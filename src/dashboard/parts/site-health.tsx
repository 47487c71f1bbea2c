// Whether the site is up, as every screen's dot and the notices on Overview and Index tell it.
import { decodePath } from "../../core/paths.ts";
import type { ConsoleState } from "../../node/admin/api-types.ts";
import { ago, counted } from "../format.ts";
import { Notice } from "./basics.tsx";

function healthOf({ enabled, probe, index }: ConsoleState): [tone: string, words: string] {
  if (!probe) return ["", "Checking"];
  if (probe.down) return ["bad", "Down"];
  if (probe.unreachable) return ["bad", "Not reachable"];
  if (!enabled) return ["", "Tools are off"];
  return index.failure ? ["warn", "The crawl fails"] : ["on", "Up"];
}

/** `isAway`: Toolfront itself does not answer, so the last state says nothing. */
export function SiteLink({ state, isAway }: { state: ConsoleState; isAway: boolean }) {
  const [tone, words] = isAway ? ["", "Not known"] : healthOf(state);
  return (
    <a class="site" href={state.home} target="_blank" rel="noreferrer">
      <span class={`dot ${tone}`} /> {new URL(state.home).host}
      <span class="site-state">{words}</span>
    </a>
  );
}

function keptText({ kept, finishedAt }: ConsoleState["index"]): string {
  if (!kept) return "";
  const pages = kept.isAll && kept.count > 1 ? `all ${counted(kept.count, "page")}` : counted(kept.count, "page");
  const read = kept.isAll && finishedAt ? `, last read ${ago(finishedAt)}` : "";
  const more = kept.count > kept.paths.length ? " and others" : "";
  const named = kept.paths.length > 0 ? `: ${kept.paths.map(decodePath).join(", ")}${more}` : "";
  return `\nSearch, the llms files and MCP still give the old text of ${pages}${read}${named}.`;
}

export function Outage({ state: { probe, index } }: { state: ConsoleState }) {
  if (probe?.down) {
    return (
      <Notice tone="bad" title="Your site is down">
        Toolfront is running, but the site behind it is not: {probe.down}.{keptText(index)}
      </Notice>
    );
  }
  return index.failure ? (
    <Notice tone="warn" title="The last crawl failed">
      The cause: {index.failure}. Toolfront keeps trying.{keptText(index)}
    </Notice>
  ) : null;
}
