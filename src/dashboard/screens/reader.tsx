import { useEffect } from "preact/hooks";
import { decodePath } from "../../core/paths.ts";
import type { ReadPage } from "../../node/admin/api-types.ts";
import { api } from "../api.ts";
import { number, percent } from "../format.ts";
import { type ScreenProps, useJob } from "../hooks.ts";
import { Card, Code, Failure, Loading, Notice, Tiles } from "../parts/basics.tsx";
import { askedPath, PathForm } from "../parts/path-form.tsx";

export function Reader(screen: ScreenProps) {
  const { result: page, error, isRunning, run } = useJob<ReadPage>();
  const read = (path: string) => run(() => api("read", { path }));
  useEffect(() => void read(askedPath(screen)), []);
  return (
    <>
      <PathForm screen={screen} button="Read" isBusy={isRunning} onPath={read} />
      {isRunning && <Loading />}
      <Failure message={error} />
      {page && (
        <>
          {page.notes.map((note) => (
            <Notice key={note} tone="warn">
              {note}
            </Notice>
          ))}
          {page.tokens && <Savings {...page.tokens} />}
          <Card
            title={decodePath(page.path)}
            note={page.tokens && "If something is missing or in the way, set markdown.main or markdown.remove."}
          >
            <div class="document">
              <Code label="What an agent gets">{page.text}</Code>
            </div>
          </Card>
        </>
      )}
    </>
  );
}

function Savings({ markdown, html }: { markdown: number; html: number }) {
  const tiles = [
    { label: "Tokens saved", value: percent(Math.max(0, html - markdown), html), note: "by reading Markdown" },
    { label: "As Markdown", value: number(markdown), note: "tokens, estimated" },
    { label: "As HTML", value: number(html), note: "tokens, estimated" },
  ];
  return <Tiles tiles={tiles} />;
}
