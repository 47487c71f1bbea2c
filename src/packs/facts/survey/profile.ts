import { shorten } from "../../../core/shorten.ts";
import { MAX_DESCRIPTION_CHARS, type PlacedThing, type Thing } from "../../../text/structured/things.ts";
import { linkOf } from "../../../text/structured/values.ts";
import { type Contact, type Facts, keyOf, type Organization, type Person, type SocialLink } from "../facts.ts";
import { hoursOf } from "./hours.ts";
import { groupBy, mergeTellings, type SurveyedPage } from "./surveyed-page.ts";

/** Of people, of contacts and of social links. */
const MAX_PROFILE_ENTRIES = 100;
const MAX_CONTACT_CHARS = 600;
const MAX_AUTHOR_NAME_CHARS = 80;

const ORGANIZATION =
  /Organi[sz]ation$|Business$|Store$|Agency$|^(Corporation|NGO|Restaurant|Hotel|School|CollegeOrUniversity|(Professional|Legal|Financial|Accounting)Service)$/;
const ORGANIZATION_ROLES = /^(publisher|provider|mainEntity|about|author|seller|copyrightHolder)$/;
const PERSON_ROLES = /^(author|creator|publisher|provider|founders?|employees?|members?|mainEntity)$/;
const ADDRESS_PARTS = ["streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry"];

interface Telling {
  thing: Thing;
  role?: string;
  name: string;
  on: SurveyedPage;
}

/** schema.org has hundreds of kinds of business; what they share is a way to be reached. */
export function isOrganization(thing: Thing): boolean {
  if (thing.is(ORGANIZATION)) return true;
  if (thing.is(/Person|Product|Event|Place|ContactPoint|PostalAddress|^Service$/)) return false;
  return ["telephone", "address", "openingHours"].some((key) => thing.strings(key)[0] ?? thing.things(key)[0]);
}

function tellingsOf(pages: SurveyedPage[], accepts: (placed: PlacedThing) => boolean): Telling[] {
  return pages.flatMap((on) =>
    on.things.filter(accepts).flatMap(({ thing, role }) => {
      const name = thing.text("name") ?? thing.text("legalName");
      return name ? { thing, role, name, on } : [];
    }),
  );
}

/** The organization that runs the site, among those that a directory or a news site only writes about. */
function ownOrganization(pages: SurveyedPage[]): Telling[] {
  const candidates = groupBy(
    tellingsOf(pages, ({ thing, role }) => (!role || ORGANIZATION_ROLES.test(role)) && isOrganization(thing)),
    ({ name }) => keyOf(name),
  );
  const claim = (tellings: Telling[]) =>
    tellings.reduce((sum, { on, role }) => sum + (on.isFront ? pages.length : 0) + (role === "publisher" ? 3 : 1), 0);
  const [best = [], second = []] = candidates.sort((a, b) => claim(b) - claim(a));
  return claim(best) > claim(second) || best[0]?.on.isFront ? best : [];
}

function contactsOf(thing: Thing, source: string, label?: string): Contact[] {
  const postal = (address: Thing) =>
    ADDRESS_PARTS.flatMap((part) => address.text(part) ?? address.things(part)[0]?.text("name") ?? []).join(", ");
  const values: [Contact["type"], string[]][] = [
    ["email", thing.strings("email")],
    ["phone", thing.strings("telephone")],
    ["address", [...thing.strings("address"), ...thing.things("address").map(postal)]],
    ["hours", hoursOf(thing)],
  ];
  return values.flatMap(([type, list]) =>
    list.filter(Boolean).map((value) => ({
      type,
      value: shorten(value.replace(/^(mailto|tel):/i, ""), MAX_CONTACT_CHARS),
      label,
      source,
    })),
  );
}

function findPeople(pages: SurveyedPage[], tellings: Telling[], organization?: Organization): Person[] {
  const described = tellings.map(({ thing, role, name, on }) => ({
    name,
    role: thing.text("jobTitle") ?? (role === "author" || role === "founder" ? role : undefined),
    description: thing.text("description", MAX_DESCRIPTION_CHARS),
    url: thing.link("url"),
    source: on.page.path,
  }));
  const named = pages.flatMap(({ page, finding, things }) =>
    [
      ...finding.authors,
      ...things
        .flatMap(({ thing }) => (thing.is(/Article$|Posting$/) ? thing.strings("author") : []))
        .map((name) => ({ name })),
    ]
      .filter(({ name }) => name.length <= MAX_AUTHOR_NAME_CHARS && /\p{L}/u.test(name) && !/^https?:/.test(name))
      .map((author) => ({ ...author, role: "author", source: page.path })),
  );
  return groupBy<Person>([...described, ...named], ({ name }) => keyOf(name))
    .filter(([{ name }]) => keyOf(name) !== keyOf(organization?.name ?? ""))
    .sort((a, b) => b.length - a.length)
    .map((group) => ({
      ...mergeTellings(group),
      role: group.find(({ role }) => role && role !== "author")?.role ?? group.find(({ role }) => role)?.role,
    }));
}

function distinct<T>(facts: T[], key: (fact: T) => string): T[] {
  return groupBy(facts, key)
    .map(([first]) => first)
    .slice(0, MAX_PROFILE_ENTRIES);
}

export function findProfile(pages: SurveyedPage[]): Pick<Facts, "organization" | "person" | "contact" | "social"> {
  const company = ownOrganization(pages);
  const [first, ...others] = company.map(({ thing, name, on }) => ({
    name,
    type: thing.types[0],
    description: thing.text("description", MAX_DESCRIPTION_CHARS),
    url: thing.link("url"),
    logo: thing.link("logo"),
    source: on.page.path,
  }));
  const organization = first ? [mergeTellings([first, ...others])] : [];
  const persons = tellingsOf(
    pages,
    ({ thing, role, parent }) =>
      thing.is(/^Person$/) &&
      (!role || PERSON_ROLES.test(role)) &&
      !parent?.is(/^(Question|Answer|Book|Movie|DiscussionForumPosting|Quotation)$/),
  );

  const contacts: Contact[] = [];
  const social: SocialLink[] = [];
  for (const { thing, name, on } of [...company, ...persons]) {
    const source = on.page.path;
    const label = thing.is(/^Person$/) ? name : undefined;
    contacts.push(...contactsOf(thing, source, label));
    for (const point of thing.things("contactPoint")) {
      contacts.push(...contactsOf(point, source, point.text("contactType") ?? label));
    }
    for (const href of thing.strings("sameAs")) {
      const url = linkOf(href, thing.page);
      if (url?.startsWith("http")) social.push({ url, label, source });
    }
  }
  for (const { page, finding, isAbout } of pages) {
    for (const { type, value } of finding.links.filter(({ isOwn }) => isOwn || isAbout)) {
      if (type === "social") social.push({ url: value, source: page.path });
      else contacts.push({ type, value, source: page.path });
    }
  }
  return {
    organization,
    person: findPeople(pages, persons, organization[0]).slice(0, MAX_PROFILE_ENTRIES),
    contact: distinct(contacts, ({ type, value }) => (type === "phone" ? value.replace(/\D/g, "") : keyOf(value))),
    social: distinct(social, ({ url }) => keyOf(url.replace(/^https?:\/\/(www\.)?/i, ""))),
  };
}
