import { useEffect } from "preact/hooks";
import type { ReadPage } from "../../node/admin/api-types.ts";
import { api } from "../api.ts";
import { number, percent } from "../format.ts";
import { type ScreenProps, useJob } from "../hooks.ts";
import { Card, Code, Failure, Loading, Tiles } from "../parts/basics.tsx";
import { PathForm } from "../parts/path-form.tsx";

export function Reader({ state, query }: ScreenProps) {
  const first = query.get("path") ?? new URL(state.home).pathname;
  const { result: page, error, isRunning, run } = useJob<ReadPage>();
  const read = (path: string) => run(() => api("read", { path }));
  useEffect(() => void read(first), []);
  return (
    <>
      <PathForm path={first} button="Read" isBusy={isRunning} onPath={read} />
      {isRunning && <Loading />}
      <Failure message={error} />
      {page && (
        <>
          <Tiles
            tiles={[
              {
                label: "Tokens saved",
                value: percent(Math.max(0, page.htmlTokens - page.tokens), page.htmlTokens),
                note: "by reading Markdown",
              },
              { label: "As Markdown", value: number(page.tokens), note: "tokens, estimated" },
              { label: "As HTML", value: number(page.htmlTokens), note: "tokens, estimated" },
            ]}
          />
          <Card title={page.path} note="If something is missing or in the way, set markdown.main or markdown.remove.">
            <div class="document">
              <Code label="The page as Markdown">{page.markdown}</Code>
            </div>
          </Card>
        </>
      )}
    </>
  );
}
