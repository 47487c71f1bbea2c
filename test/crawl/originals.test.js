import { expect, test } from "vitest";
import { tempFolder } from "../support/files.js";
import { indexFiles } from "./crawling.js";

const ENGLISH = "These are the options that the tool takes when it starts, and what they do.";
const GERMAN = "Das sind die Optionen, die es für den Start gibt, und was man mit ihnen tun kann.";

test("of a page and its untranslated copies, the original stays", async () => {
  const files = { "index.html": "<h1>Home</h1><p>Welcome.</p>" };
  const add = (name, text, languages, head = "") => {
    for (const [folder, lang] of Object.entries(languages))
      files[`${folder}${name}/index.html`] =
        `<html lang="${lang}"><meta charset="utf-8">${head}<h1>${name}</h1><p>${text}</p>`;
  };
  add("options", ENGLISH, { "": "en", "de/": "de", "pt-BR/": "pt-BR" });
  add("optionen", GERMAN, { "": "de", "en/": "en" });
  add("flags", ENGLISH, { "de/": "de", "en/": "en", "ar/": "ar" });
  add("schalter", GERMAN, { "de/": "de", "da/": "da", "en/": "en" });
  add("keys", "ctrl alt", { "de/": "de", "fr/": "fr" }, '<link rel="alternate" hreflang="x-default" href="/fr/keys/">');

  const { indexed, why } = await indexFiles(tempFolder(files));
  expect(indexed).toEqual(["/", "/de/schalter/", "/en/flags/", "/fr/keys/", "/optionen/", "/options/"]);
  expect(why["/de/options/"]).toBe("duplicate");
});
