import { useState } from "preact/hooks";
import type { RecorderRequest, RecorderStatus } from "../../node/admin/api-types.ts";
import { api } from "../api.ts";
import { type ScreenProps, useApi, useJob } from "../hooks.ts";
import { Card, Failure, Loading, Notice } from "../parts/basics.tsx";
import { PathForm } from "../parts/path-form.tsx";
import { Editor } from "../record/editor.tsx";
import { Waiting } from "../record/waiting.tsx";

const POLL_MS = 1000;

export function Record(screen: ScreenProps) {
  const { value: status, error, set } = useApi<RecorderStatus>("recorder", { everyMs: POLL_MS });
  const [saved, setSaved] = useState<string>();
  const [origin, setOrigin] = useState<string>();
  const job = useJob();
  if (!status) return error ? <Failure message={error.message} /> : <Loading />;

  async function start(request: RecorderRequest): Promise<void> {
    const started = await api<RecorderStatus>("recorder", request);
    set(started);
    setSaved(undefined);
    open(started.waitsFor?.link, "_blank", "noreferrer");
  }
  const cancel = async (all: boolean) => set(await api("recorder-cancel", { all }));
  const { recorded, waitsFor, origins } = status;
  if (recorded) return <Editor key={recorded.id} {...{ screen, status, recorded, start, cancel }} onSaved={setSaved} />;

  return (
    <>
      {saved && (
        <Notice tone="good" title={`${saved} is saved`}>
          Pages offer it from their next load. You can rename or hide it under <a href="#tools">Tools</a>.
        </Notice>
      )}
      <Card title="Record a tool" note="Passwords, card numbers and tokens are never recorded.">
        <ol class="how">
          <li>Your site opens in a new tab, signed in as you are, with a small recording bar.</li>
          <li>If the tool is for visitors who are not signed in, sign out of your site first.</li>
          <li>Do the job once. What you do there really happens.</li>
          <li>Press Finish, and come back here to check, try and save the tool.</li>
        </ol>
        {waitsFor ? (
          <Waiting link={waitsFor.link} onCancel={() => job.run(() => cancel(true))}>
            Recording in the other tab.
          </Waiting>
        ) : (
          <>
            {origins.length > 1 && (
              <label class="filter">
                Open the site at
                <select value={origin ?? origins[0]} onChange={(event) => setOrigin(event.currentTarget.value)}>
                  {origins.map((one) => (
                    <option key={one}>{one}</option>
                  ))}
                </select>
              </label>
            )}
            <PathForm
              screen={screen}
              button="Start recording"
              isBusy={job.isRunning}
              onPath={(path) => job.run(() => start({ path, origin: origin ?? `${origins[0]}` }))}
            />
          </>
        )}
        <Failure message={job.error} />
      </Card>
    </>
  );
}
