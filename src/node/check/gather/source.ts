// Which script a tool came from, by the stack of its registration.
import type { ToolSource } from "../report.ts";
import type { Bridge } from "./bridge.ts";

export interface Frame {
  url: string;
  /** From 1. */
  line: number;
}

export function framesOf(stack: string): Frame[] {
  return stack.split("\n").flatMap((text) => {
    const [, url, line] = /[ (](https?:\/\/\S+):(\d+):\d+\)?$/.exec(text.slice(-5000)) ?? [];
    return url ? { url, line: Number(line) } : [];
  });
}

export function sourceOf(frames: Frame[], bridge: Bridge | undefined): ToolSource {
  // Our own script in the page has no address.
  const [first, second] = frames.filter(({ url }) => /^https?:/.test(url));
  const isOurs = (frame?: Frame) => !!bridge && !!frame?.url.startsWith(bridge.folder.href);
  // The bridge wraps registerTool, which puts one frame of its own on top of the site's. Its own calls have more.
  if (first && isOurs(first) && isOurs(second)) return { kind: "toolfront", where: first.url };
  const caller = isOurs(first) ? second : first;
  return caller ? { kind: "script", where: `${caller.url}:${caller.line}` } : { kind: "unknown", where: "" };
}
