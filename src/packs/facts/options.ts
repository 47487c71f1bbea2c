import { z } from "zod";
import { KINDS, type OwnerFacts } from "./facts.ts";

const required = (description: string, max = 300) => z.string().trim().min(1).max(max).describe(description);
const optional = (description: string, max = 300) => z.string().trim().max(max).optional().describe(description);
const address = z
  .string()
  .max(2000)
  .refine(
    (text) => /^(\/|https?:\/\/|$)/i.test(text) && URL.canParse(text, "https://site"),
    "Give a path such as /about, or an http(s) address",
  );
const url = address.optional().describe("The path or address of its own page.");
const source = address
  .min(1)
  .optional()
  .describe("The page that agents cite. The default is the page where the fact was found, or else the home page.");
const description = optional("A description of a few sentences.", 2000);

const factId = z.string().regex(RegExp(`^(${KINDS.join("|")})(:|$)`), `Start with one of ${KINDS.join(", ")}`);

const offer = {
  price: z
    .union([z.string().max(100), z.number()])
    .optional()
    .describe("An amount, a range or words such as `on request`."),
  currency: optional("A currency code, such as `EUR`."),
  per: optional("What the price is for, such as `month`."),
  availability: optional("Whether it is available, such as `InStock`."),
};

export const options = z.strictObject({
  questions: z
    .array(
      z.strictObject({
        question: required("The question. If the site has the same question, your answer replaces the site's.", 500),
        answer: required("The answer, as text or Markdown.", 4000),
        source,
      }),
    )
    .optional()
    .describe("Your own questions and answers, which are added to those on the site."),
  organization: z
    .strictObject({
      name: required("The organization's name."),
      type: optional("The kind of organization, such as `Restaurant`."),
      description,
      url,
      logo: address.optional().describe("The path or address of its logo."),
      source,
    })
    .optional()
    .describe("Who runs the site. Your fields replace the found ones, and an empty string removes a field."),
  people: z
    .array(
      z.strictObject({
        name: required("The person's name. If the site has the same name, this entry corrects that person."),
        role: optional("A job title, or `author`."),
        description,
        url,
        source,
      }),
    )
    .optional()
    .describe("The site's authors and team, for `get_site_profile`."),
  contacts: z
    .array(
      z.strictObject({
        type: z.enum(["email", "phone", "address", "hours", "url"]).describe("What kind of contact it is."),
        value: required("The e-mail address, number, postal address, opening hours or web address."),
        label: optional("Who or what the contact is for, such as `sales`."),
        source,
      }),
    )
    .optional()
    .describe("Ways to get in touch, for `get_site_profile` and `get_services`."),
  social: z
    .array(
      z.strictObject({
        url: address.min(1).describe("The profile's address."),
        label: optional("Whose profile it is."),
        source,
      }),
    )
    .optional()
    .describe("Profiles on other sites, for `get_site_profile`."),
  services: z
    .array(
      z.strictObject({
        name: required("The service's name. If the site has the same name, this entry corrects that service."),
        type: optional("The kind of offer, such as `Service` or `Product`."),
        description,
        ...offer,
        url,
        source,
      }),
    )
    .optional()
    .describe("Services and products, for `get_services`."),
  hide: z
    .array(factId)
    .optional()
    .describe(
      "Found facts to leave out. `service:Site audit` hides one fact, and `person` hides every fact of that kind.",
    ),
  rename: z
    .record(factId, z.string().trim().min(1).max(2000))
    .optional()
    .describe(
      'New names for found facts, as in `{"service:Site audit": "Audit"}`. Their other fields still follow the site.',
    ),
});

export type FactsOptions = z.infer<typeof options>;

export function ownerFactsOf(given: FactsOptions): OwnerFacts {
  return {
    question: given.questions,
    organization: given.organization && [given.organization],
    person: given.people,
    contact: given.contacts,
    social: given.social,
    // A price given here replaces every found one.
    service: given.services?.map(({ price, ...service }) =>
      price === undefined ? service : { ...service, price: `${price}`, offers: [], wasPrice: "", validUntil: "" },
    ),
    hide: given.hide,
    rename: given.rename,
  };
}
