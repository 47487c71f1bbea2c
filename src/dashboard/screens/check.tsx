import { useState } from "preact/hooks";
import type { CheckReport } from "../../node/check/report.ts";
import { api, download } from "../api.ts";
import { dateTime } from "../format.ts";
import { type ScreenProps, useApi, useJob } from "../hooks.ts";
import { Empty, Failure, Loading } from "../parts/basics.tsx";
import { CheckResult } from "../parts/check-report.tsx";
import { PathForm } from "../parts/path-form.tsx";

export function Check({ state }: ScreenProps) {
  const { value: report, set } = useApi<CheckReport | null>("check");
  const { error, isRunning, run } = useJob<void>();
  const saving = useJob<void>();
  const [call, setCall] = useState(false);
  const check = (path: string) => run(async () => set(await api("check", { path, call })));
  return (
    <>
      <PathForm path={new URL(state.home).pathname} button="Check" isBusy={isRunning} onPath={check} />
      <label class="tick">
        <input type="checkbox" checked={call} onChange={({ currentTarget }) => setCall(currentTarget.checked)} />
        Also call each read-only tool once
      </label>
      {isRunning && <Loading>Opening the page in Chromium…</Loading>}
      <Failure message={error ?? saving.error} />
      {report === null && !isRunning && (
        <Empty title="No check yet">
          It opens a page as an agent would, and lists what is broken, unsafe or missing. It submits nothing.
        </Empty>
      )}
      {report && !isRunning && (
        <>
          <div class="toolbar">
            <p class="muted" role="status">
              Checked {report.url} on {dateTime(report.checkedAt)}.
            </p>
            <button type="button" onClick={() => saving.run(() => download("check.html"))}>
              Save as HTML
            </button>
          </div>
          <CheckResult report={report} />
        </>
      )}
    </>
  );
}
