import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { ListedTool, PageToolList } from "../../node/admin/api-types.ts";
import type { FailingStep } from "../../node/usage/types.ts";
import { api } from "../api.ts";
import { type ScreenProps, useJob } from "../hooks.ts";
import { Badge, Card, Empty, Failure, Loading, Notice } from "../parts/basics.tsx";
import { ToolControls } from "../parts/edit-dialog.tsx";
import { FailingStepLine, useFailingSteps } from "../parts/failing-step.tsx";
import { PathForm } from "../parts/path-form.tsx";
import { TryForm } from "../parts/try-form.tsx";

const EFFECTS = { read: "Reads", page: "Changes the page", write: "Writes" };

export function Tools(screen: ScreenProps) {
  const { tools, pageTools, packs, enabled, home, overrides } = screen.state;
  const homePath = new URL(home).pathname;
  const failingSteps = useFailingSteps();
  const failingOf = (id: string) => failingSteps.find(({ tool }) => tool === id);
  return (
    <>
      {tools.length + pageTools.length === 0 && (
        <Empty title={enabled ? "No pack offers a tool" : "The master switch is off"}>
          The switches are on the <a href="#overview">overview</a>.
        </Empty>
      )}
      {packs.map(({ id, summary }) => {
        const own = tools.filter(({ pack }) => pack === id);
        const inPage = pageTools.filter(({ pack }) => pack === id);
        return (
          own.length + inPage.length > 0 && (
            <Card key={id} title={id} note={summary}>
              <ul class="rows">
                {own.map((tool) => (
                  <PlannedTool
                    key={`${tool.id} ${tool.paths}`}
                    screen={screen}
                    tool={tool}
                    homePath={homePath}
                    failing={failingOf(tool.id)}
                  />
                ))}
                {inPage.map(({ id: tool }) => (
                  <ToolRow
                    key={tool}
                    name={overrides[tool]?.name ?? tool}
                    description={
                      overrides[tool]?.description ?? "Only a page knows its definition. Try it under “On one page”."
                    }
                    badges={overrides[tool]?.hidden && <Badge>Hidden</Badge>}
                    controls={<ToolControls screen={screen} id={tool} />}
                    failing={failingOf(tool)}
                  />
                ))}
              </ul>
            </Card>
          )
        );
      })}
      <PageTools {...screen} />
    </>
  );
}

interface ToolRowProps {
  name: string;
  description: string;
  badges: ComponentChildren;
  controls?: ComponentChildren;
  failing?: FailingStep;
  /** The form that tries it. */
  children?: ComponentChildren;
}

function ToolRow({ name, description, badges, controls, failing, children }: ToolRowProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li class="row">
      <div>
        <p class="row-title">
          <code>{name}</code> {badges}
        </p>
        <p class="muted">{description}</p>
        {failing && <FailingStepLine failing={failing} />}
      </div>
      <div class="actions">
        {children && (
          <button type="button" aria-label={`Try ${name}`} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Try
          </button>
        )}
        {controls}
      </div>
      {isOpen && children}
    </li>
  );
}

interface PlannedToolProps extends Pick<ToolRowProps, "failing"> {
  screen: ScreenProps;
  tool: ListedTool;
  homePath: string;
}

function PlannedTool({ screen, tool, homePath, failing }: PlannedToolProps) {
  const { id, name, description, inputSchema, effect, paths, onServer, hidden } = tool;
  const path = paths?.find((pattern) => /^\/[^*$]*$/.test(pattern)) ?? homePath;
  const badges = (
    <>
      {hidden ? <Badge>Hidden</Badge> : <Badge tone={effect === "write" ? "warn" : undefined}>{EFFECTS[effect]}</Badge>}
      {paths && <Badge>Only on {paths.join(", ")}</Badge>}
    </>
  );
  return (
    <ToolRow
      name={name}
      description={description}
      badges={badges}
      failing={failing}
      controls={<ToolControls screen={screen} id={id} />}
    >
      {!hidden && (
        <TryForm name={name} schema={inputSchema} path={onServer ? undefined : path} canWrite={effect === "write"} />
      )}
    </ToolRow>
  );
}

function PageTools(screen: ScreenProps) {
  const job = useJob<PageToolList & { path: string }>();
  const list = (path: string) => job.run(async () => ({ path, ...(await api<PageToolList>("page-tools", { path })) }));
  const { path, tools, problem } = job.result ?? {};
  return (
    <Card
      title="On one page"
      note="Opens a page in Chromium, and lists what it really registers, the site's own tools too."
    >
      <PathForm screen={screen} button="List its tools" isBusy={job.isRunning} onPath={list} />
      {job.isRunning && <Loading>Opening the page…</Loading>}
      <Failure message={job.error} />
      {problem && (
        <Notice tone="warn" title={tools?.length ? undefined : "This page offers no tools"}>
          {problem}
        </Notice>
      )}
      {!!tools?.length && (
        <ul class="rows">
          {tools.map(({ name, description, inputSchema = {}, readOnly }) => (
            <ToolRow
              key={name}
              name={name}
              description={description}
              badges={<Badge>{readOnly ? "Reads" : "Acts"}</Badge>}
            >
              <TryForm name={name} schema={inputSchema} path={path} canWrite={!readOnly} />
            </ToolRow>
          ))}
        </ul>
      )}
    </Card>
  );
}
