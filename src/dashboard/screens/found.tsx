import type { Found as Listings, ShownRow } from "../../node/admin/api-types.ts";
import { type ScreenProps, useApi } from "../hooks.ts";
import { Badge, Card, Empty, Failure, Loading, Notice, Row, Switch } from "../parts/basics.tsx";
import { EditButton, ToolControls } from "../parts/edit-dialog.tsx";
import { Filtered } from "../parts/filtered.tsx";

export function Found(screen: ScreenProps) {
  const { index, config, packs } = screen.state;
  const { value: listings, error } = useApi<Listings>("found", { version: `${index.snapshot} ${config.revision}` });
  if (!listings) return error ? <Failure message={error.message} /> : <Loading />;
  if (!index.snapshot)
    return <Empty title="The site is not indexed yet">Forms and facts appear after the crawl.</Empty>;
  const off = packs.filter(({ id, on }) => !on && listings.some(({ pack }) => pack === id));
  return (
    <>
      {off.map(({ id }) => (
        <Notice key={id} tone="warn">
          The {id} pack is off, so agents get nothing from it.
        </Notice>
      ))}
      {listings.map(({ pack, title, noun, note, advice, rows }) => (
        <Card key={`${pack} ${title}`} title={title} note={note}>
          {rows.length === 0 ? (
            <Empty title={`No ${noun} found`}>{advice}</Empty>
          ) : (
            <Filtered
              noun={noun}
              items={rows}
              textOf={(row) => `${row.title} ${row.text} ${row.badges?.map(({ text }) => text)}`}
            >
              {(shown) => (
                <ul class="rows">
                  {shown.map((row) => (
                    <ListingRow key={row.id} screen={screen} row={row} />
                  ))}
                </ul>
              )}
            </Filtered>
          )}
        </Card>
      ))}
    </>
  );
}

function ListingRow({ screen, row }: { screen: ScreenProps; row: ShownRow }) {
  const { id, title, text, badges = [], tool, hidden, can } = row;
  const heading = (
    <>
      {tool ? <code>{screen.state.overrides[tool]?.name ?? tool}</code> : title}{" "}
      {badges.map((badge) => (
        <Badge key={badge.text} tone={badge.tone}>
          {badge.text}
        </Badge>
      ))}
      {hidden && <Badge>Hidden</Badge>}
    </>
  );
  return (
    <Row title={heading} text={text && <span class="clamp">{text}</span>}>
      {tool && <ToolControls screen={screen} id={tool} row={row} />}
      {can.rename && (
        <EditButton
          screen={screen}
          verb="Rename"
          subject={title}
          fields={[{ name: "name", label: "What agents are told", value: title }]}
          changeOf={(entered) => ({ set: "factName", id, name: entered("name") })}
        />
      )}
      {can.remove && (
        <button
          type="button"
          aria-label={`Remove ${title}`}
          onClick={() =>
            confirm(`Remove your change, “${title}”, from the config?`) && screen.change({ set: "factRemoved", id })
          }
        >
          Remove
        </button>
      )}
      {can.show && (
        <Switch label={`Tell agents ${title}`} on={!hidden} onChange={(on) => screen.change({ set: "fact", id, on })} />
      )}
    </Row>
  );
}
