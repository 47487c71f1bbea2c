import { decodePath } from "../../core/paths.ts";
import type { ClosedArea } from "../../node/admin/api-types.ts";
import type { ScreenProps } from "../hooks.ts";
import { Badge, Card, Row, Switch } from "./basics.tsx";

export function ClosedAreas({ state: { areas }, change }: ScreenProps) {
  function rowOf({ area, isOpen, isSetByHand, seenAt }: ClosedArea) {
    const seen = seenAt && `Your site has ${decodePath(seenAt)}.`;
    const byHand = isSetByHand && 'An entry of "exclude" in the config decides.';
    const title = (
      <>
        <code>{area}</code>{" "}
        <Badge tone={isOpen ? "good" : seenAt ? "warn" : undefined}>{isOpen ? "Open" : "Closed"}</Badge>
      </>
    );
    return (
      <Row key={area} title={title} text={[seen, byHand].filter(Boolean).join(" ")}>
        {!isSetByHand && (
          <Switch label={`Open ${area}`} on={isOpen} onChange={(on) => change({ set: "area", id: area, on })} />
        )}
      </Row>
    );
  }
  return (
    <Card
      title="Closed by default"
      note="Admin areas get no tools and no place in the index. Open one where your application lives. Agents then work there as on any page, and what a stranger can read there is indexed."
    >
      <ul class="rows two">{areas.map(rowOf)}</ul>
    </Card>
  );
}
