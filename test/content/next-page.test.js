import { expect, it } from "vitest";
import { nextPageOf } from "../../src/site/next-page.ts";
import { parseHtml } from "../../src/text/html.ts";

const pager = (links) => `<nav class="pagination">${links}</nav>`;

it.each([
  ["/items", '<a rel="next" href="?page=2">More</a>', "/items?page=2"],
  ["/blog/", '<link rel="next" href="/blog/page/2/">', "/blog/page/2/"],
  [
    "/blog/page/2/",
    '<a href="/blog/">1</a><a href="/blog/page/3/">3</a><a href="/blog/page/4/">4</a>',
    "/blog/page/3/",
  ],
  ["/items?after=a", '<a rel="next nofollow" href="/items?after=b">→</a>', "/items?after=b"],
  ["/items", pager('<a href="/items?offset=20" aria-label="Next page"><svg></svg></a>'), "/items?offset=20"],
  [
    "/items",
    pager('<a href="?page=9&state=open">»</a><a href="?page=2&state=open">Next</a>'),
    "/items?page=2&state=open",
  ],
  ["/items", pager('<a href="?p=2">2</a>'), "/items?p=2"],
  ["/list.html", pager('<a rel="next" href="list-b.html">Weiter ›</a>'), "/list-b.html"],
  ["/a/b", '<base href="/a/"><a rel="next" href="b?page=2#top">2</a>', "/a/b?page=2"],
  ["/items?page=2", pager('<a href="?page=1">1</a><a class="disabled" href="?page=3">Next</a>'), undefined],
  ["/items?page=2", pager('<a href="?page=2">Next</a>'), undefined],
  ["/guide/one", '<link rel="next" href="two"><a rel="next" href="two">Next</a>', undefined],
  ["/guide/one", pager('<a rel="next" href="two">Next <b>Installing the tool</b></a>'), undefined],
  ["/?p=5", '<a rel="next" href="/?p=6">A later post</a>', undefined],
  ["/items", '<a rel="next" href="https://other.test/items?page=2">Next</a>', undefined],
  ["/", '<a href="/items?page=2">2</a>', undefined],
])("at %s, %s leads on to %s", (path, html, next) => {
  expect(nextPageOf(parseHtml(new TextEncoder().encode(html)), new URL(path, "https://site.test"))).toBe(next);
});
