import { ToolError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import type { PageContext } from "../../core/page-pack.ts";
import { decodePath } from "../../core/paths.ts";
import { shorten } from "../../core/shorten.ts";
import { sightOf } from "../../dom/look/sight.ts";
import { until } from "../../dom/until.ts";
import { MEDIA } from "./signs.ts";

const START_SECONDS = 15;
const MAX_NAME_CHARS = 80;
const NAME_LIST_CHARS = 800;

interface Playable {
  name: string;
  /** Folded: all that an agent may call it. */
  aliases: string[];
  element(): HTMLMediaElement;
}

let lastPlayed: HTMLMediaElement | undefined;

const fold = (name: string) =>
  name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f\s_-]/g, "");

const sourceOf = (media: HTMLMediaElement) => media.currentSrc || media.src || media.querySelector("source")?.src || "";

function namesOf(media: HTMLMediaElement): string[] {
  const labels = media.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const file = /^https?:[^?#]*\/([^?#]+)/.exec(sourceOf(media))?.[1] ?? "";
  return [
    labels.map((id) => document.getElementById(id)?.textContent).join(" "),
    media.ariaLabel,
    media.title,
    media.closest("figure")?.querySelector("figcaption")?.textContent,
    decodePath(file).replace(/\.\w+$/, ""),
    decodePath(file),
    media.id,
    media.localName,
  ].flatMap((name) => shorten(name ?? "", MAX_NAME_CHARS) || []);
}

function findPlayables(listed: unknown): Playable[] {
  const files = Object.entries(isObject(listed) ? listed : {}).map(([name, path]) => ({
    names: [name],
    element: () => new Audio(location.origin + path),
  }));
  const elements = [...document.querySelectorAll<HTMLMediaElement>(MEDIA)].map((media) => ({
    names: namesOf(media),
    element: () => media,
  }));
  const seen = new Map<string, number>();
  return [...files, ...elements].map(({ names: [first = "", ...others], element }) => {
    const count = (seen.get(fold(first)) ?? 0) + 1;
    seen.set(fold(first), count);
    const name = count > 1 ? `${first} (${count})` : first;
    return { name, aliases: [name, ...others].map(fold), element };
  });
}

function choose(all: Playable[], name: string): Playable {
  const wanted = fold(name);
  const matches =
    [
      all.filter(({ aliases }) => aliases[0] === wanted),
      all.filter(({ aliases }) => aliases.includes(wanted)),
      all.filter(({ aliases }) => aliases[0]?.includes(wanted)),
    ].find((found) => found.length > 0) ?? [];
  if (matches[0] && matches.length === 1) return matches[0];
  const list = (some: Playable[]) => shorten(some.map(({ name }) => JSON.stringify(name)).join(", "), NAME_LIST_CHARS);
  if (matches.length > 1) throw new ToolError("invalid_input", `Name one of these ${matches.length}: ${list(matches)}`);
  throw new ToolError("not_found", `Nothing here has this name. The page has ${all.length}: ${list(all)}`);
}

function failureOf(error: unknown): ToolError {
  if (error instanceof Error && error.name === "NotAllowedError") {
    return new ToolError(
      "blocked",
      "The browser blocks playback until the visitor has used the page. Ask them to click on it, then call again.",
    );
  }
  return new ToolError("unavailable", "It did not play: the file is missing, unreadable, or the page stopped it.");
}

async function start(media: HTMLMediaElement, signal: AbortSignal): Promise<void> {
  let failure: ToolError | undefined;
  let hasStarted = false;
  media.play().then(
    () => {
      hasStarted = true;
    },
    (error) => {
      failure = failureOf(error);
    },
  );
  // When every <source> fails, play() waits for another to be added. NO_SOURCE also shows briefly as a load begins.
  const began = performance.now();
  const hasNoSource = () => media.networkState === media.NETWORK_NO_SOURCE && performance.now() - began > 500;
  const hasEnded = await until(() => hasStarted || !!failure || hasNoSource() || signal.aborted, START_SECONDS * 1000);
  if (hasStarted) return;
  // Otherwise it would start later, after the agent was told that it had not.
  media.pause();
  if (hasEnded) throw failure ?? failureOf(undefined);
  throw new ToolError("timeout", `It did not start within ${START_SECONDS} seconds. Try again later.`);
}

export async function playMedia({ name = "" }: { name?: string }, context: PageContext) {
  const { data, signal } = context;
  const onPage = () => findPlayables(undefined).map((playable) => playable.name.replace(/ \(\d+\)$/, ""));
  if (onPage().length > 0) await sightOf(context, ({ holds }) => onPage().every(holds));
  const chosen = choose(findPlayables(data), name);
  const media = chosen.element();
  if (lastPlayed !== media) lastPlayed?.pause();
  lastPlayed = media;
  media.scrollIntoView({ block: "nearest" });
  await start(media, signal);
  return {
    playing: chosen.name,
    ...(Number.isFinite(media.duration) && { seconds: Math.round(media.duration * 10) / 10 }),
    ...((media.muted || media.volume === 0) && { muted: true }),
  };
}
