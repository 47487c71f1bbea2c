// Random pages against random calls and answers. The origin's log is the judge.
import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { startApp } from "./app.js";

let app;
beforeAll(async () => {
  app = await startApp();
});

/** Each sends `body` to `url`, and calls `done` when that has ended. */
const TRANSPORTS = {
  fetch: "fetch(url, { method: 'POST', body }).catch(() => {}).then(done)",
  json: "fetch(new Request(url, { method: 'PUT', body: JSON.stringify(Object.fromEntries(body)) })).catch(() => {}).then(done)",
  xhr: "const x = new XMLHttpRequest(); x.onloadend = done; x.open('POST', url); x.send(body)",
  beacon: "navigator.sendBeacon(url, body); done()",
};
const HOPS = {
  none: "next()",
  timer: "setTimeout(next, 120)",
  frame: "requestAnimationFrame(next)",
  reply: "fetch('/').then((reply) => reply.text()).then(next)",
  message: "const c = new MessageChannel(); c.port1.onmessage = next; c.port2.postMessage(0)",
};
const AUTOSAVES = {
  never: "",
  input: "note.oninput = () => later(save)",
  debounced: "note.oninput = () => { clearTimeout(window.t); t = setTimeout(save, 300) }",
  clock: "note.oninput = () => (dirty = true); setInterval(() => dirty && save(), 200)",
};

const pageOf = ({ transport, hop, autosave }) => `
  <form id="note" method="post" onsubmit="return false"><label>Agent <input name="agent"></label><label>Own <input name="own"></label></form>
  <button aria-expanded="false" onclick="later(() => send('@/menu'))">More</button>
  <button onclick="later(() => send('@/give'))">Give</button>
  <script>
    var dirty, busy, beats = 0;
    const later = (next) => { ${HOPS[hop]} };
    function send(url, body = new URLSearchParams({ n: Math.random() }), done = () => {}) { ${TRANSPORTS[transport]} }
    function save() {
      dirty = true;
      if (busy) return;
      [busy, dirty] = [true, false];
      send("@/save", new URLSearchParams(new FormData(note)), () => { busy = false; if (dirty) save() });
    }
    ${AUTOSAVES[autosave]};
    var heart = setInterval(() => { beats++; send("@/beat") }, 250);
  </script>`;

const oneOf = (table) => fc.constantFrom(...Object.keys(table));
const SESSIONS = fc.record({
  transport: oneOf(TRANSPORTS),
  hop: oneOf(HOPS),
  autosave: oneOf(AUTOSAVES),
  steps: fc.array(
    fc.record({ kind: fc.constantFrom("fill", "More", "Give"), allows: fc.boolean(), types: fc.boolean() }),
    { minLength: 2, maxLength: 3 },
  ),
});

async function play(session) {
  const tab = await app.open(pageOf(session));
  await tab.tool("prepare_note");
  const [shown, allowedPresses] = [[], { More: 0, Give: 0 }];
  let typed = "";
  async function answerUntilQuiet(call, { kind, allows }) {
    let isDone = false;
    call.then(() => tab.idle(600)).then(() => (isDone = true));
    while (!isDone || (await tab.prompt.count()) > 0) {
      await tab.idle(50);
      if ((await tab.prompt.count()) === 0) continue;
      const said = await tab.answer(allows ? "Allow" : "Deny");
      if (allows) shown.push(said);
      if (allows && said.includes(kind)) allowedPresses[kind]++;
      await tab.idle(600);
    }
  }
  for (const [i, step] of session.steps.entries()) {
    const id = step.kind !== "fill" && (await tab.call("list_page_actions", { query: step.kind })).actions[0].id;
    const call = () => (id ? tab.call("run_page_action", { id }) : tab.call("prepare_note", { agent: `agent${i}` }));
    if (step.types) typed = `own${i}`;
    if (step.types) await tab.page.getByLabel("Own").fill(typed);
    // The agent is impatient, and asks twice.
    await answerUntilQuiet(Promise.all([call(), call()]), step);
  }
  const beats = await tab.page.evaluate("clearInterval(heart), beats");
  await expect.poll(() => tab.writes("beat").length).toBe(beats);

  // 1: no value of the agent's arrives unless a prompt that was allowed showed it.
  const arrived = tab.writes().flatMap(({ body }) => body.match(/agent\d/g) ?? []);
  expect(arrived.filter((value) => !shown.some((said) => said.includes(value)))).toEqual([]);
  // 2: what the visitor typed last is saved, if the page saves at all.
  if (typed && session.autosave !== "never") expect(tab.writes("save").at(-1)?.body).toContain(typed);
  // 4: a press acts as often as it was allowed.
  expect({ More: tab.writes("menu").length, Give: tab.writes("give").length }).toEqual(allowedPresses);
  await tab.context.close();
}

it("sends only what was allowed, sends it once, and loses nothing of the visitor's", async () => {
  const numRuns = Number(process.env.TOOLFRONT_PROPERTY_RUNS ?? 6);
  await fc.assert(fc.asyncProperty(SESSIONS, play), { seed: 24, numRuns, endOnFailure: true });
});
