// Markup and its Markdown, which the server and the live page must both give.
export const PROSE = Array.from(
  { length: 6 },
  (_, i) => `The kiln is fired slowly in week ${i + 1}, so that the clay dries without cracks.`,
).join(" ");

export const MEANINGS = {
  "an answer behind its button": [
    '<style>.hidden{display:none}</style><button aria-expanded="false">Is it safe?</button><p class="hidden">Yes.</p>',
    "Is it safe?\n\nYes.",
  ],
  "an icon's words in a cell": [
    '<style>.sr-only{position:absolute;width:1px;height:1px;overflow:hidden}</style><table><tr><th>Plan<th>Backups<tr><td>Free<td><svg aria-hidden="true"></svg><span class="sr-only">Not included</span></table>',
    "| Plan | Backups |\n| --- | --- |\n| Free | Not included |",
  ],
  "a cart's quantity": [
    '<table><tr><th>Item<th>Quantity<tr><td>Mug<td><input type="number" value="2"></table>',
    "| Item | Quantity |\n| --- | --- |\n| Mug | 2 |",
  ],
  "a product's menu": [
    '<p>Size <select name="size"><option value="">Select<option>S<option disabled>M</select></p>',
    "Size S / M (unavailable)",
  ],
  "an ARIA grid": [
    '<div role="grid"><div role="row"><div role="columnheader">Name</div><div role="columnheader">Age</div></div><div role="row"><div role="gridcell">Oak</div><div role="gridcell">90</div></div></div>',
    "| Name | Age |\n| --- | --- |\n| Oak | 90 |",
  ],
  "ARIA tabs": [
    '<ul role="tablist"><li role="tab">Model A</li><li role="tab">Model B</li></ul><div><div role="tabpanel"><p>Press once.</p></div><div role="tabpanel" hidden><p>Hold down.</p></div></div>',
    "**Model A**\n\nPress once.\n\n**Model B**\n\nHold down.",
  ],
  "a VitePress code group": [
    `<style>.blocks>:not(.active){display:none}</style><div class="vp-code-group"><div class="tabs"><input type="radio" id="a"><label for="a">npm</label><input type="radio" id="b"><label for="b">pnpm</label></div><div class="blocks">
    <div class="language-sh active"><span class="lang">sh</span><pre><code>npm i</code></pre></div><div class="language-sh"><span class="lang">sh</span><pre><code>pnpm i</code></pre></div></div></div>`,
    "**npm**\n\n```sh\nnpm i\n```\n\n**pnpm**\n\n```sh\npnpm i\n```",
  ],
  "a callout": [
    '<aside aria-label="Only before v2" class="starlight-aside starlight-aside--caution"><p aria-hidden="true">Only before v2</p><p>Delete the cache.</p></aside>',
    "> **Caution: Only before v2**\n>\n> Delete the cache.",
  ],
  "a diff": [
    '<pre><code><span class="line">a()</span>\n<span class="line diff remove">b()</span>\n<span class="line diff add">c()</span></code></pre>',
    "```diff\n a()\n-b()\n+c()\n```",
  ],
  "a Mermaid diagram": ['<div class="mermaid">graph TD; A-->B</div>', "```mermaid\ngraph TD; A-->B\n```"],
};
