import { selectAll } from "css-select";
import fc from "fast-check";
import { parseDocument } from "htmlparser2";
import { expect, test } from "vitest";
import { createAccess } from "../../src/core/access.ts";
import { TOOL_NAME } from "../../src/core/tool.ts";
import { options } from "../../src/packs/forms/options.ts";
import { survey, surveyedForms } from "../../src/packs/forms/survey.ts";

const look = (html, path = "/page") => survey.page(parseDocument(html), new URL(path, "https://example.com"), {});
const form = (attributes, inside = '<input name="text">') => `<form ${attributes}>${inside}</form>`;

test.each([
  [form('id="commentform" method="post"'), "prepare_comment"],
  [form('id="newsletterSignupForm" method="post"'), "prepare_newsletter_signup"],
  [form('id=":r1:" method="post" action="/api/feedback.php"'), "prepare_feedback"],
  [
    `<h2>Richiedi un preventivo</h2>${form('id="wpcf7-f12-o1" method="post" action="/page#top"')}`,
    "prepare_richiedi_preventivo",
  ],
  [form('method="post"', "<input name=a><button>提交</button>"), "prepare_form"],
  [form('action="/"', '<input name="s">'), "submit_search"],
  [form("", '<input placeholder="搜索产品">'), "submit_search"],
  [form('action="/shop"', "<select name=orderby><option>price</select>"), "submit_shop"],
  [form('id="productFilter"', "<input type=checkbox name=stock>"), "submit_product_filter"],
  // Each of these is a GET by default or by name, and none only reads.
  [form("", "<input name=name><input name=city><button>Continue</button>"), "prepare_continue"],
  [form('id="research"', "<input name=topic>"), "prepare_research"],
  [form('id="search-alert"', "<input name=q><input type=email name=mail>"), "prepare_search_alert"],
  [form('action="/searches"', "<input name=q><button>Save this search</button>"), "prepare_searches"],
  [form('action="/cart/add"', "<input name=q>"), "prepare_add"],
  [form('id="poll" method="get"', "<input type=radio name=answer><button>Vote</button>"), "prepare_poll"],
  [form('id="lookup" action="https://other.example/search"', "<input name=q>"), "prepare_lookup"],
])("%s is %s", (html, name) => {
  expect(look(html)[0]).toMatchObject({ name, refusal: undefined });
});

test.each([
  ['<INPUT TYPE="PASSWORD">', "password"],
  ['<input name="user_password">', "password"],
  ["<label>Card number <input name=n></label>", "payment-card"],
  ['<select autocomplete="billing cc-exp-month"></select>', "payment-card"],
  ['<input name=name><iframe title="Secure card payment input frame"></iframe>', "payment-card"],
  ['<input placeholder="短信验证码">', "one-time-code"],
  ["<input name=email><button>Sign in</button>", "account"],
  ['<input type=hidden name=do value="register"><input name=login>', "account"],
  ["<input type=hidden name=a><button>Like</button>", "no-fields"],
  ["<input name=email><button>Register for the talk</button>", undefined],
  ["<label><input type=radio name=topic> I forgot my password</label><input name=passengers>", undefined],
])("%s is refused as %s", (inside, refusal) => {
  expect(look(form('method="post"', inside))[0].refusal).toBe(refusal);
});

test.each([
  ["/my-account/edit-account/", "account"],
  ["/index.php?do=admin", "account"],
  ["/profile/sam", undefined],
  ["/login-tips", undefined],
])("at %s a form is refused as %s, and the search is not", (path, refusal) => {
  const found = look(form('method="post"') + form('role="search"', "<input name=q>"), path);
  expect(found.map((sighting) => sighting.refusal)).toEqual([undefined, refusal]);
});

test("swatches with no words are a field, and bare ticks are none", () => {
  const ticks = (tag) =>
    ["red", "green", "blue"].map((value) => `<${tag}><input type="checkbox" name="colour" value="${value}"></${tag}>`);
  const fieldsIn = (tag) => look(form('id="filter"', ticks(tag).join("")))[0].fields;
  expect([fieldsIn("label"), fieldsIn("div")]).toEqual([["colour"], []]);
});

test("any markup gives usable names, and a selector that finds its form", () => {
  const text = fc.string({ unit: "grapheme" }).map((value) => value.replaceAll("&", "&amp;").replaceAll('"', "&quot;"));
  const property = fc.property(text, text, text, (id, action, name) => {
    const html = form(`id="${id}" action="/${action}"`, `<input name="${name}"><input name="${name}">`);
    const [found] = look(html);
    expect(found.name).toMatch(TOOL_NAME);
    expect(new Set(found.fields.filter((key) => /^[\w.-]{1,64}$/.test(key))).size).toBe(2);
    expect(selectAll(found.selector, parseDocument(html))).toHaveLength(1);
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});

test("lists the site's distinct forms, the most widespread first", async () => {
  const search = form('class="wide search-form" action="/"', '<input name="s" aria-label="Search">');
  const comment = (id) =>
    `<h3>Leave a reply</h3>${form('id="comment" method="post" action="/say"', `<textarea name="text"></textarea><input name="trap" hidden><input type="hidden" name="post" value="${id}">`)}`;
  const pages = {
    "/": search + search,
    "/a": search + comment(1),
    "/b": search + comment(2) + form('method="post" action="/staff/note"'),
    "/c": "",
  };
  const files = new Map();
  const summary = survey.finish({
    pages: Object.keys(pages).map((path) => ({ path })),
    findings: new Map(Object.entries(pages).map(([path, html]) => [path, look(html, path)])),
    write: (name, content) => files.set(`forms/${name}`, new TextEncoder().encode(content)),
  });
  const snapshot = { load: async (name, parse) => parse(files.get(name)) };
  expect(summary).toEqual({ count: 3 });
  expect(await surveyedForms(snapshot, createAccess({ exclude: ["/staff"], actions: [], safe: [] }))).toMatchObject([
    { selector: "form.search-form", name: "submit_search", fields: ["s"], example: "/", pageCount: 3 },
    {
      selector: "form#comment",
      name: "prepare_comment",
      label: "Leave a reply",
      fields: ["text"],
      example: "/a",
      pageCount: 2,
    },
    { selector: 'form[action="/staff/note"]', refusal: "excluded", pageCount: 1 },
  ]);
});

test("settings are empty by default, and contradictions are refused", () => {
  expect(options.parse({})).toEqual({});
  expect(() => options.parse({ list: [{ selector: "form", autosubmit: true }] })).toThrow(/declarative/);
  expect(() => options.parse({ list: [{ selector: "form[" }] })).toThrow(/CSS selector/);
});
