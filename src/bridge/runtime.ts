// runtime.js: decides which tools the page offers. The build adds the packs' probes, plan() the manifest.

import type { Manifest } from "../core/manifest.ts";
import type { PageModule, Probe } from "../core/page-pack.ts";
import { pathMatcher } from "../core/paths.ts";
import { TABS_CHANNEL } from "../core/tabs.ts";
import { applyOverride, MAX_TOOLS_PER_PAGE } from "../core/tool.ts";
import { ACCOUNT_KEY, watchVisitor } from "../dom/visit.ts";
import { callLazily, loadCalls } from "./call-lazily.ts";
import { askAgentsToWait, createRegistry, findModelContext } from "./model-context.ts";
import { ownUrl } from "./own-url.ts";
import type { OfferedTool, Session } from "./session.ts";
import { watchPage } from "./watch.ts";

/** Where we cannot give way later, the site's own scripts get this long after `load` to register first. */
const HEAD_START_MS = 500;
/** Agents wait this long for the tools that packs discover, so that a slow MCP server does not cost them all tools. */
const MAX_DISCOVERY_WAIT_MS = 3000;

/** The other tools wait this long for those that packs discover, once their code has loaded. */
const TOGETHER_MS = 500;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** The last one, because a tag pasted by hand may follow the injected one. */
const tagIn = (page?: Document) =>
  [...(page?.scripts ?? [])].findLast(({ src }) => src.split("?")[0] === ownUrl("bridge.js"));

function tellOtherTabs(): void {
  const channel = new BroadcastChannel(TABS_CHANNEL);
  channel.postMessage(performance.timeOrigin);
  // An open one would keep the page out of the back/forward cache.
  channel.close();
}

export async function start(manifest: Manifest, probes: Record<string, Probe>): Promise<void> {
  const context = findModelContext();
  // Agents list a same-origin frame's tools with its parent's, which would show each of ours twice.
  if (!context || tagIn(frameElement?.ownerDocument)) return;

  const tag = { ...tagIn(document)?.dataset };
  const packIds = Object.keys(manifest.packs).filter((id) => tag.packs?.split(/[\s,]+/).includes(id) ?? true);
  const isExcluded = pathMatcher(manifest.access.exclude);
  const settingOf = (id: string) => ({ settings: manifest.packs[id]?.settings, tag });
  const discovered = new Map<string, OfferedTool[]>();
  const latestDiscovery = new Map<string, object>();
  let lookAgain = () => {};
  const refresh = () => lookAgain();
  const { withCookies: ownersList } = (manifest.packs.content?.settings ?? {}) as { withCookies?: string[] };
  const session: Session = { manifest, tag, offered: [], ownersList, refresh };
  let reportedCut = "";
  watchVisitor();

  const registry = createRegistry(
    context,
    (name, input, signal) => callLazily(({ answerCall }) => answerCall(session, name, input, signal)),
    refresh,
  );

  function offer(): Promise<unknown> {
    const tools = (isExcluded(location) ? [] : packIds)
      .flatMap((id) => [
        ...manifest.tools.filter((tool) => tool.pack === id && (probes[id]?.offers?.(tool.id, settingOf(id)) ?? true)),
        ...(discovered.get(id) ?? []),
      ])
      .filter(({ name, paths }) => !registry.isSiteTool(name) && (!paths || pathMatcher(paths)(location)))
      .filter(({ name }, i, all) => all.findIndex((other) => other.name === name) === i);
    const cut = tools.splice(MAX_TOOLS_PER_PAGE).map(({ name }) => name);
    if (cut.length > 0 && `${cut}` !== reportedCut) {
      console.warn(
        `Toolfront offers at most ${MAX_TOOLS_PER_PAGE} tools on a page. Left out (${cut.length}): ${cut.join(", ")}`,
      );
    }
    reportedCut = `${cut}`;
    session.offered = tools;
    return registry.offer(tools);
  }

  const loads = new Set<Promise<unknown>>();
  const contextOf = (id: string) => loadCalls().then((calls) => calls.contextOf(session, id));

  async function discover(id: string): Promise<void> {
    const file = manifest.packs[id]?.page;
    const attempt = {};
    latestDiscovery.set(id, attempt);
    if (!file || isExcluded(location) || !probes[id]?.discovers?.(settingOf(id), refresh))
      return void discovered.delete(id);
    const loading = import(ownUrl(file));
    loads.add(loading.catch(() => {}));
    const module: PageModule = await loading;
    const tools =
      (await module.discover?.({
        ...settingOf(id),
        access: manifest.access,
        ownersList,
        isExcluded,
        refresh,
        contextOf,
      })) ?? [];
    if (latestDiscovery.get(id) !== attempt) return;
    discovered.set(
      id,
      tools.flatMap((tool) => applyOverride(tool, id, manifest.overrides[tool.name]) ?? []),
    );
  }

  async function watchAccount(): Promise<void> {
    if (ACCOUNT_KEY in localStorage) (await (await loadCalls()).loadLeave()).watchLeave(refresh);
  }

  if (!registry.givesWay) {
    if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
    await sleep(HEAD_START_MS);
  }

  /** Each ends a wait of agents, once it is given the outcome of the next look. */
  const waits: ((registered: Promise<unknown>) => void)[] = [];
  const nextLook = () => new Promise((resolve) => waits.push(resolve));

  function look(): void {
    // Each pack on its own: a slow or failing one holds up no other.
    const discoveries = packIds.map((id) =>
      discover(id).catch((error) => console.debug(`Toolfront's ${id} pack failed:`, error)),
    );
    watchAccount().catch(() => {});
    // Together, since many agents list the tools once, and some count each change of the list.
    const [found, loaded] = [Promise.all(discoveries), Promise.all(loads)];
    loads.clear();
    const registered = Promise.race([found, loaded.then(() => sleep(TOGETHER_MS)), sleep(MAX_DISCOVERY_WAIT_MS)])
      .then(offer)
      .then(() => found)
      .then(offer);
    for (const end of waits.splice(0)) end(Promise.race([registered, sleep(MAX_DISCOVERY_WAIT_MS)]));
  }

  tellOtherTabs();
  addEventListener("storage", ({ key }) => key === ACCOUNT_KEY && refresh());
  const firstLook = nextLook();
  lookAgain = watchPage(look, (move) => {
    session.lastMove = move;
    tellOtherTabs();
    askAgentsToWait(nextLook());
  });
  await firstLook;
}
