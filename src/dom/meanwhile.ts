// What happened after a tool had answered. The agent gets it with its next result, on this page or another.
import { storedIn } from "./storage.ts";

const MAX_TOLD = 3;
const MAX_CHARS = 300;
const untold = storedIn<string[]>("sessionStorage", "toolfront-meanwhile-v1");

export function tellAgent(news: string): void {
  untold.set([...new Set([...(untold.get() ?? []), news.slice(0, MAX_CHARS)])].slice(-MAX_TOLD));
}

export function takeNews(): string | undefined {
  const news = untold.get()?.join(" ");
  untold.set(undefined);
  return news;
}
