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
const url = address.optional().describe("Its own page: a path or an address.");
const source = address
  .min(1)
  .optional()
  .describe("The page that agents cite for it. Default: where it was found, else the home page.");
const description = optional("A few sentences.", 2000);

const factId = z.string().regex(RegExp(`^(${KINDS.join("|")})(:|$)`), `Start with one of ${KINDS.join(", ")}`);

const offer = {
  price: z
    .union([z.string().max(100), z.number()])
    .optional()
    .describe("An amount, a range or words such as `on request`."),
  currency: optional("A currency code, such as `EUR`."),
  per: optional("What the price is for, such as `month`."),
  availability: optional("Such as `InStock`."),
};

export const options = z.strictObject({
  questions: z
    .array(
      z.strictObject({
        question: required("The question. One that the site also has gets this answer instead.", 500),
        answer: required("The answer, as text or Markdown.", 4000),
        source,
      }),
    )
    .optional()
    .describe("Questions for `answer_question`, beside those found on the site."),
  organization: z
    .strictObject({
      name: required("The organization's name."),
      type: optional("What it is, such as `Restaurant`."),
      description,
      url,
      logo: address.optional().describe("The path or address of its logo."),
      source,
    })
    .optional()
    .describe("Who runs the site. Fields given here replace the found ones; an empty string removes one."),
  people: z
    .array(
      z.strictObject({
        name: required("The person's name. One that the site also has is corrected."),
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
        label: optional("Whose it is or what it is for, such as `sales`."),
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
        name: required("Its name. One that the site also has is corrected."),
        type: optional("Such as `Service` or `Product`."),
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
    .describe("Found facts to leave out: one, as in `service:Site audit`, or a whole kind, as in `person`."),
  rename: z
    .record(factId, z.string().trim().min(1).max(2000))
    .optional()
    .describe('New names for found facts, as in `{"service:Site audit": "Audit"}`. All else still follows the site.'),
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
