import type { Found as FoundLists, ListedFact, ListedForm } from "../../node/admin/api-types.ts";
import { counted } from "../format.ts";
import { type ScreenProps, useApi } from "../hooks.ts";
import { Badge, Card, Empty, Failure, Loading, Notice, Row, Switch } from "../parts/basics.tsx";
import { EditButton, ToolControls } from "../parts/edit-dialog.tsx";
import { Filtered } from "../parts/filtered.tsx";

const GROUPS: { title: string; noun: string; kinds: ListedFact["kind"][]; advice: string }[] = [
  {
    title: "Profile",
    noun: "facts",
    kinds: ["organization", "person", "contact", "social"],
    advice: "Toolfront reads who runs the site from its structured data. You can also write it under packs.facts.",
  },
  {
    title: "Services",
    noun: "services",
    kinds: ["service"],
    advice: "Toolfront reads offers and prices from structured data. You can also list them in packs.facts.services.",
  },
  {
    title: "Questions",
    noun: "questions",
    kinds: ["question"],
    advice: "Add an FAQ page to the site, or list questions in packs.facts.questions.",
  },
];

export function Found(screen: ScreenProps) {
  const { index, config, packs } = screen.state;
  const { value: found, error } = useApi<FoundLists>("found", { version: `${index.snapshot} ${config.revision}` });
  if (!found) return error ? <Failure message={error.message} /> : <Loading />;
  if (!index.snapshot)
    return <Empty title="The site is not indexed yet">Forms and facts appear after the crawl.</Empty>;
  const off = packs.filter(({ id, on }) => !on && (id === "forms" || id === "facts"));
  return (
    <>
      {off.map(({ id }) => (
        <Notice key={id} tone="warn">
          The {id} pack is off, so agents get no {id}.
        </Notice>
      ))}
      <Card title="Forms" note="Agents fill these in, and visitors send them. Agents send only searches and filters.">
        {found.forms.length === 0 ? (
          <Empty title="No forms found">
            Forms that a script draws are offered all the same. See them under Tools.
          </Empty>
        ) : (
          <Filtered noun="forms" items={found.forms} textOf={({ id, label, example }) => `${id} ${label} ${example}`}>
            {(forms) => (
              <ul class="rows">
                {forms.map((form) => (
                  <FormRow
                    key={`${form.id} ${form.example} ${form.fields}`}
                    screen={screen}
                    form={form}
                    all={found.forms}
                  />
                ))}
              </ul>
            )}
          </Filtered>
        )}
      </Card>
      {GROUPS.map(({ title, noun, kinds, advice }) => {
        const facts = found.facts.filter(({ kind }) => kinds.includes(kind));
        return (
          <Card key={title} title={title}>
            {facts.length === 0 ? (
              <Empty title={`No ${noun} found`}>{advice}</Empty>
            ) : (
              <Filtered noun={noun} items={facts} textOf={({ fields }) => Object.values(fields).join(" ")}>
                {(shown) => (
                  <ul class="rows">
                    {shown.map((fact) => (
                      <FactRow key={fact.id} screen={screen} fact={fact} showsKind={kinds.length > 1} />
                    ))}
                  </ul>
                )}
              </Filtered>
            )}
          </Card>
        );
      })}
    </>
  );
}

function FormRow({ screen, form, all }: { screen: ScreenProps; form: ListedForm; all: ListedForm[] }) {
  const { id, label, fields, example, pageCount = 1, refusal } = form;
  const others = pageCount > 1 ? ` and ${counted(pageCount - 1, "other page")}` : "";
  const where = example ? `On ${example}${others}.` : "Named in the config.";
  if (refusal) {
    const title = (
      <>
        {label || "Form"} <Badge>Not offered</Badge>
      </>
    );
    return <Row title={title} text={`${refusal} ${where}`} />;
  }
  const namesakes = all.filter((other) => other.id === id && !other.refusal).length;
  const title = (
    <>
      <code>{screen.state.overrides[id]?.name ?? id}</code>
      {namesakes > 1 && <Badge>One name and switch for {namesakes} forms</Badge>}
    </>
  );
  return (
    <Row
      title={title}
      text={[label && `“${label}”.`, where, fields.length > 0 && `Fields: ${fields.join(", ")}.`]
        .filter(Boolean)
        .join(" ")}
    >
      <ToolControls screen={screen} id={id} />
    </Row>
  );
}

function FactRow({ screen, fact, showsKind }: { screen: ScreenProps; fact: ListedFact; showsKind: boolean }) {
  const { id, kind, name, fields, hidden, ownIndex, isFound } = fact;
  const isOwn = ownIndex !== undefined;
  const title = (
    <>
      {name} {showsKind && <Badge>{kind === "contact" ? `${fields.type}` : kind}</Badge>}
      {isOwn && <Badge tone="good">{isFound ? "Corrected" : "Yours"}</Badge>}
      {hidden && <Badge>Hidden</Badge>}
    </>
  );
  const { answer, role, label, price, currency = "", description } = fields;
  const details = [answer, role, label, price && `${price} ${currency}`, description].filter(Boolean).join(" · ");
  return (
    <Row title={title} text={details && <span class="clamp">{details}</span>}>
      {!hidden && (
        <EditButton
          screen={screen}
          verb="Rename"
          subject={name}
          fields={[{ name: "name", label: "What agents are told", value: name }]}
          changeOf={(entered) => ({ set: "factName", id, name: entered("name") })}
        />
      )}
      {isOwn ? (
        <button
          type="button"
          aria-label={`Remove ${name}`}
          onClick={() => confirm(`Remove “${name}” from the config?`) && screen.change({ set: "factRemoved", id })}
        >
          Remove
        </button>
      ) : (
        <Switch label={`Tell agents ${name}`} on={!hidden} onChange={(on) => screen.change({ set: "fact", id, on })} />
      )}
    </Row>
  );
}
