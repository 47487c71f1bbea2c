// The facts as the dashboard lists them.
import type { ListedRow, Listing, RowEdits } from "../../core/listing.ts";
import type { PackView } from "../../core/pack.ts";
import { idOf, KINDS, type Kind, keyOf, listFoundFacts, newNames } from "./facts.ts";
import { type FactsOptions, ownerFactsOf } from "./options.ts";
import { type ListedFact, nameOf, ownFactPath, renameFact, showFact, undoRename } from "./owner-edits.ts";

type View = PackView<FactsOptions, unknown>;

const GROUPS: { title: string; noun: string; kinds: Kind[]; advice: string }[] = [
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

export async function listings(site: View): Promise<Listing[]> {
  const facts = await listFacts(site);
  return GROUPS.map(({ kinds, ...group }) => ({
    ...group,
    rows: facts.filter(({ kind }) => kinds.includes(kind)).map((fact) => rowOf(fact, facts, kinds.length > 1)),
  }));
}

async function listFacts({ options, snapshot }: View): Promise<ListedFact[]> {
  const owner = ownerFactsOf(options);
  const listed = new Map<string, ListedFact>();
  for (const { kind, id, hidden, fact } of snapshot ? await listFoundFacts(snapshot, owner.hide) : []) {
    if (!listed.has(keyOf(id))) listed.set(keyOf(id), { kind, id, hidden, fields: { ...fact }, isFound: true });
  }
  for (const kind of KINDS) {
    for (const [ownIndex, entry] of (owner[kind] ?? []).entries()) {
      const id = idOf(kind, entry);
      const found = listed.get(keyOf(id));
      const fields = { ...(!found?.hidden && found?.fields), ...entry };
      listed.set(keyOf(id), { kind, id, hidden: false, fields, isFound: !!found, ownIndex });
    }
  }
  const names = newNames(owner.rename);
  return [...listed].map(([key, fact]) => ({ ...fact, newName: names.get(key) }));
}

function rowOf(fact: ListedFact, all: ListedFact[], showsKind: boolean): ListedRow {
  const { id, kind, fields, hidden, ownIndex, isFound } = fact;
  const { answer, role, label, price, currency = "", description } = fields;
  const badges: ListedRow["badges"] = showsKind ? [{ text: kind === "contact" ? `${fields.type}` : kind }] : [];
  const edits: RowEdits = hidden ? {} : { rename: (options, name) => renameFact(options, fact, name, all) };
  if (ownIndex === undefined) edits.show = (options, isShown) => showFact(options, fact, isShown);
  else {
    badges.push({ text: isFound ? "Corrected" : "Yours", tone: "good" });
    edits.remove = (options) => options.remove(ownFactPath(fact));
  }
  if (fact.newName !== undefined) {
    badges.push({ text: `On the site: ${nameOf({ ...fact, newName: undefined })}` });
    edits.remove ??= (options) => undoRename(options, fact);
  }
  const text = [answer, role, label, price && `${price} ${currency}`, description].filter(Boolean).join(" · ");
  return { id, title: nameOf(fact), text, badges, hidden, edits };
}
