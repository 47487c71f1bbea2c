import type { Miss, UsageSummary } from "../../node/usage/types.ts";
import { counted, dateTime, number } from "../format.ts";
import type { ScreenProps } from "../hooks.ts";
import { Badge, Empty, Row } from "./basics.tsx";
import { EditButton } from "./edit-dialog.tsx";

/** These give the owner's answers. */
const ANSWERING_TOOLS = ["search_site", "answer_question"];
const FEW = 10;

interface Props {
  summary: UsageSummary;
  screen: ScreenProps;
  /** The server applies it, to all texts of the period. */
  filter: string;
  onFilter(filter: string): void;
}

export function Unanswered({ summary: { misses, missCounts }, screen, filter, onFilter }: Props) {
  if (missCounts.all === 0) {
    return screen.state.usage.misses ? (
      <Empty title="Nothing unanswered">
        When a search or a question finds nothing, or only weak matches, its words appear here.
      </Empty>
    ) : (
      <Empty title="Their words are not kept">Switch on “Keep unanswered text” below to see what agents missed.</Empty>
    );
  }
  return (
    <>
      {(missCounts.all > FEW || filter) && (
        <input
          type="search"
          class="filter"
          aria-label="Filter texts"
          placeholder={`Filter ${number(missCounts.all)} texts`}
          value={filter}
          onInput={(event) => onFilter(event.currentTarget.value)}
        />
      )}
      {missCounts.matching > misses.length && (
        <p class="muted">
          The {misses.length} commonest of {number(missCounts.matching)}. Filter or export to see the rest.
        </p>
      )}
      {misses.length === 0 && <p class="muted">No texts match.</p>}
      <ul class="rows capped">
        {misses.map((miss) => (
          <MissRow key={`${miss.tool} ${miss.text}`} miss={miss} screen={screen} />
        ))}
      </ul>
    </>
  );
}

function MissRow({ miss: { text, tool, calls, lastAt }, screen }: { miss: Miss; screen: ScreenProps }) {
  const { overrides, answered } = screen.state;
  const known = answered.find(({ question }) => question.toLowerCase() === text.toLowerCase());
  const fields = [
    { name: "answer", label: "Your answer", value: known?.answer ?? "", isLong: true },
    {
      name: "path",
      label: "The page that has it",
      value: known?.source ?? "",
      hint: "Such as /returns. Give an answer, a page, or both.",
    },
  ];
  return (
    <Row
      title={
        <>
          {text} {known && <Badge tone="good">Answered</Badge>}
        </>
      }
      text={`${overrides[tool]?.name ?? tool} · ${counted(calls, "time")} · last on ${dateTime(lastAt * 1000)}`}
    >
      {ANSWERING_TOOLS.includes(tool) && (
        <EditButton
          screen={screen}
          verb="Answer"
          subject={`“${text}”`}
          fields={fields}
          changeOf={(entered) => ({ set: "answer", question: text, answer: entered("answer"), path: entered("path") })}
        />
      )}
    </Row>
  );
}
