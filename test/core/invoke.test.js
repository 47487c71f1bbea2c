import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ToolError } from "../../src/core/errors.ts";
import { invoke } from "../../src/core/invoke.ts";
import { inputOf } from "../../src/core/json.ts";
import { pageItems, pageText } from "../../src/core/paging.ts";
import { checkedSteps } from "../../src/dom/steps/step.ts";

const inputSchema = inputOf({ query: { type: "string" }, limit: { type: "integer", maximum: 9, default: 5 } }, [
  "query",
]);
const tool = { id: "find", name: "find", effect: "read", inputSchema };
const call = (input, run = (args) => args, signal = new AbortController().signal) =>
  invoke({ tool, offered: [{ id: "search_site", name: "search_posts" }], input, signal, maxChars: 100, run });

describe("invoke", () => {
  test("applies defaults, and reads null as left out", async () => {
    expect(await call({ query: "a", limit: null })).toEqual({ query: "a", limit: 5 });
  });

  test('reads "" as left out too, unless it is required or a write could clear a value with it', async () => {
    const properties = {
      id: { type: "string" },
      note: { type: "string" },
      size: { enum: ["S"] },
      ...inputSchema.properties,
    };
    const given = (effect) =>
      invoke({
        tool: { ...tool, effect, inputSchema: inputOf(properties, ["id"]) },
        input: { id: "", note: "", size: "", limit: "" },
        signal: new AbortController().signal,
        maxChars: 100,
        run: (args) => args,
      });
    expect(await given("read")).toEqual({ id: "", limit: 5 });
    expect(await given("write")).toEqual({ id: "", note: "", limit: 5 });
    expect(
      checkedSteps([
        { press: "Save", fill: "", with: "", in: "" },
        { fill: "Note", with: "" },
      ]),
    ).toEqual([{ press: "Save" }, { fill: "Note", with: "" }]);
  });

  test.each([
    [{}, /required property "query"/],
    [{ query: 1 }, /^query: .*string/],
    [{ query: "a", limit: 10 }, /^limit: .*9/],
    [{ q: "a" }, /Unknown argument "q". Arguments: query, limit/],
    ["text", /JSON object/],
    [{ query: "a".repeat(1_000_000) }, /longer than/],
  ])("refuses bad input %#", async (input, message) => {
    expect(await call(input)).toEqual({
      error: { code: "invalid_input", message: expect.stringMatching(message) },
      isError: true,
    });
  });

  test("names other tools as agents see them, and not those that are off", async () => {
    const result = await call({ query: "a" }, () => {
      throw new ToolError("not_found", "No page. Try {tool:search_site}. Or try {tool:list_site_pages}.");
    });
    expect(result.error).toEqual({ code: "not_found", message: "No page. Try search_posts." });
  });

  test("turns a crash, an oversized result and a cancellation into values", async () => {
    const controller = new AbortController();
    const hanging = call({ query: "a" }, () => new Promise(() => {}), controller.signal);
    controller.abort();
    const results = await Promise.all([call({ query: "a" }, () => null.x), call({ query: "a".repeat(100) }), hanging]);
    expect(results.map(({ error }) => error.code)).toEqual(["internal", "too_large", "cancelled"]);
  });
});

describe("paging", () => {
  const unit = fc.constantFrom("a", " ", "\n", "\n\n", '"', "\u0001", "語", "。", "😀");

  test("parts fit, are well-formed and join to the whole", () => {
    const property = fc.property(
      fc.string({ unit, maxLength: 1500, size: "max" }),
      fc.integer({ min: 80, max: 400 }),
      (text, room) => {
        let joined = "";
        let cursor;
        do {
          const part = pageText(text, cursor, room);
          expect(
            JSON.stringify(part.text).length + (part.nextCursor ? `,"nextCursor":"${part.nextCursor}"`.length : 0),
          ).toBeLessThanOrEqual(room);
          expect(part.text.isWellFormed()).toBe(true);
          joined += part.text;
          cursor = part.nextCursor;
        } while (cursor);
        expect(joined).toBe(text);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test("a cursor into content that has shifted is refused", () => {
    const text = Array.from({ length: 200 }, (_, i) => i).join(" ");
    expect(() => pageText(`new ${text}`, pageText(text, undefined, 200).nextCursor, 200)).toThrow(/cursor/);
    const items = text.split(" ");
    const { nextCursor, items: first } = pageItems(items, undefined, 100);
    expect(pageItems(items, nextCursor, 100).items[0]).toBe(items[first.length]);
    expect(() => pageItems(items.slice(1), nextCursor, 100)).toThrow(/cursor/);
  });
});
