import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../core/errors.ts";
import type { Change, ConsoleState } from "../node/admin/api-types.ts";
import { api, hasToken } from "./api.ts";
import { RECONNECTED, useApi } from "./hooks.ts";
import { Loading, Notice } from "./parts/basics.tsx";
import { SiteLink } from "./parts/site-health.tsx";
import { Check } from "./screens/check.tsx";
import { Found } from "./screens/found.tsx";
import { Overview } from "./screens/overview.tsx";
import { Reader } from "./screens/reader.tsx";
import { Record } from "./screens/record.tsx";
import { SignIn } from "./screens/sign-in.tsx";
import { SiteIndex } from "./screens/site-index.tsx";
import { Tools } from "./screens/tools.tsx";
import { Usage } from "./screens/usage.tsx";

const POLL_MS = 1500;
const OVERVIEW = { id: "overview", title: "Overview", lead: "What your site offers to agents.", Screen: Overview };
const SCREENS = [
  OVERVIEW,
  {
    id: "usage",
    title: "Usage",
    lead: "Which agents came, what they read and did, and what they failed to find.",
    Screen: Usage,
  },
  { id: "tools", title: "Tools", lead: "Each tool as agents see it. Your own tries are not counted.", Screen: Tools },
  { id: "record", title: "Record", lead: "Do a job once, and it becomes a tool of its own.", Screen: Record },
  { id: "check", title: "Check", lead: "Whether agents can find and safely use a page of your site.", Screen: Check },
  { id: "found", title: "Forms and facts", lead: "The forms, facts and products that the crawl found.", Screen: Found },
  { id: "index", title: "Index", lead: "The pages that agents can search and list.", Screen: SiteIndex },
  { id: "reader", title: "Agent's view", lead: "Any page as an agent reads it.", Screen: Reader },
];

export function App() {
  return hasToken() ? <Console /> : <SignIn />;
}

function useHash(): string {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => addEventListener("hashchange", () => setHash(location.hash)), []);
  return hash;
}

function Console() {
  const { value: state, error, set, reload } = useApi<ConsoleState>("state", { everyMs: POLL_MS });
  const [refusal, setRefusal] = useState<string>();
  const hash = useHash();
  const [id, search] = hash.slice(1).split("?");
  const screen = SCREENS.find((candidate) => candidate.id === id) ?? OVERVIEW;
  const heading = useRef<HTMLHeadingElement>(null);
  const revision = useRef("");
  const saving = useRef(Promise.resolve());
  revision.current = state?.config.revision ?? "";

  useEffect(() => {
    document.title = `${screen.title} · Toolfront`;
    setRefusal(undefined);
    // As a page load would, for keyboards and screen readers.
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [hash]);

  const isAway = error?.status === 0;
  useEffect(() => {
    if (isAway) return;
    setRefusal(undefined);
    dispatchEvent(new Event(RECONNECTED));
  }, [isAway]);

  async function save(change: Change, seen: string): Promise<void> {
    const saved = await api<ConsoleState>("config", { revision: seen, change }).catch(async (cause) => {
      await reload();
      throw cause;
    });
    revision.current = saved.config.revision;
    set(saved);
  }

  /** One after another, so that two quick clicks are not taken for a conflict. */
  function change(wanted: Change): void {
    setRefusal(undefined);
    saving.current = saving.current
      .then(() => save(wanted, revision.current))
      .catch((cause) => setRefusal(messageOf(cause)));
  }

  if (error?.status === 401) return <SignIn wasRefused />;
  if (!state) return <main class="alone">{error ? <Notice tone="bad">{error.message}</Notice> : <Loading />}</main>;
  return (
    <div class="shell">
      <header class="side">
        <p class="brand">
          <img src="icon.svg" alt="" width="26" height="26" /> Toolfront
        </p>
        <nav aria-label="Screens">
          {SCREENS.map(({ id, title }) => (
            <a key={id} href={`#${id}`} aria-current={id === screen.id ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <SiteLink state={state} isAway={isAway} />
      </header>
      <main>
        <h1 ref={heading} tabIndex={-1}>
          {screen.title}
        </h1>
        <p class="lead">{screen.lead}</p>
        {error && <Notice tone="bad">{error.message} What is shown below may be out of date.</Notice>}
        {state.config.problem && (
          <Notice tone="warn" title="The config file has a mistake. The last good config keeps running.">
            {state.config.problem}
          </Notice>
        )}
        <screen.Screen key={hash} state={state} change={change} save={save} query={new URLSearchParams(search)} />
        {refusal && (
          <div class="toast">
            <Notice tone="bad">{refusal}</Notice>
            <button type="button" onClick={() => setRefusal(undefined)}>
              Dismiss
            </button>
          </div>
        )}
      </main>
    </div>
  );
}
