// A check's result. The Check screen and the HTML report both show this, so it needs no script.
import type { CheckedTool, CheckReport, Finding } from "../../node/check/report.ts";
import { callLabel, omittedNotice, partialNotice, relativeTo, sourceLabel } from "../../node/check/wording.ts";
import { number } from "../format.ts";
import { Badge, Card, Code, Empty, Notice, Tiles } from "./basics.tsx";

const TONES = { error: "bad", warning: "warn", note: undefined } as const;
const CALL_TONES = { ok: "good", refused: "warn", failed: "bad", timeout: "bad" } as const;

/** Only for our own words, which mark code with backticks. */
const withCode = (text: string) => text.split("`").map((part, i) => (i % 2 ? <code key={i}>{part}</code> : part));

function FindingGroup({ report, first }: { report: CheckReport; first: Finding }) {
  const { id, severity, fix } = first;
  const alike = report.findings.filter((other) => other.id === id && other.severity === severity);
  return (
    <li class="row">
      <div class="finding">
        <p class="row-title">
          <Badge tone={TONES[severity]}>{severity}</Badge> {id}
        </p>
        {alike.map(({ subject, message }, i) => (
          <p key={i}>
            <code class="subject">{relativeTo(report, subject)}</code> {relativeTo(report, message)}
          </p>
        ))}
        <p class="muted">
          <strong>Fix:</strong> {withCode(fix)}
        </p>
      </div>
    </li>
  );
}

function ToolRow({ report, tool, index }: { report: CheckReport; tool: CheckedTool; index: number }) {
  const { name, description, inputSchema, annotations, source, call } = tool;
  return (
    <li class="row">
      <div class="finding">
        <p class="row-title">
          <code>{name}</code>
          {annotations.readOnlyHint && <Badge>read-only</Badge>}
          {annotations.consequentialHint && <Badge tone="warn">consequential</Badge>}
          {call && <Badge tone={CALL_TONES[call.outcome]}>{callLabel(call)}</Badge>}
        </p>
        <p class="clamp">{description}</p>
        <details>
          <summary>From {sourceLabel(report, source)}</summary>
          <Code label={`Tool ${index + 1}, ${name}`}>
            {JSON.stringify({ description, inputSchema, call }, null, 2)}
          </Code>
        </details>
      </div>
    </li>
  );
}

export function CheckResult({ report }: { report: CheckReport }) {
  const { summary, findings, tools, passed } = report;
  const firsts = findings.filter(
    ({ id, severity }, i) => findings[i - 1]?.id !== id || findings[i - 1]?.severity !== severity,
  );
  return (
    <>
      {report.partial && (
        <Notice tone="warn" title="This result is partial.">
          {partialNotice(report)}
        </Notice>
      )}
      <Tiles
        tiles={[
          { label: "Errors", value: number(summary.errors), note: "broken or unsafe" },
          { label: "Warnings", value: number(summary.warnings), note: "worth improving" },
          { label: "Tools", value: number(tools.length), note: "on this page" },
          { label: "Passed", value: number(passed.length), note: "checks in order" },
        ]}
      />
      <Card title="Findings" note={omittedNotice(report)}>
        {firsts.length === 0 && <Empty title="Nothing to fix">Agents can find and use this page.</Empty>}
        {firsts.length > 0 && (
          <ul class="rows">
            {firsts.map((first) => (
              <FindingGroup key={first.severity + first.id} report={report} first={first} />
            ))}
          </ul>
        )}
      </Card>
      {passed.length > 0 && (
        <Card title="Passed">
          <ul class="ticks">
            {passed.map((text, i) => (
              <li key={i}>{text}</li>
            ))}
          </ul>
        </Card>
      )}
      {tools.length > 0 && (
        <Card title="Tools" note="Each with the script or form that it came from.">
          <ul class="rows">
            {tools.map((tool, index) => (
              <ToolRow key={index} report={report} tool={tool} index={index} />
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
