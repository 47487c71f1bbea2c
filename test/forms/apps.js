// The same form in React and in Vue. Each shows its state in #state, and refuses any digit in `name`.
import { createElement, useState } from "react";
import { createRoot } from "react-dom/client";
import { createApp, h, reactive } from "vue";

const START = { name: "", email: "", plan: "free", terms: false, size: "", draws: 0 };

function draw(element, state, update, typing) {
  const bind = (key) => ({
    name: key,
    value: state[key],
    [typing]({ target }) {
      const isRefused = key === "name" && /\d/.test(target.value);
      update(isRefused ? { draws: state.draws + 1 } : { [key]: target.value });
    },
  });
  const label = (text, control) => element("label", null, text, control);
  const option = (value, text) => element("option", { value }, text);
  const radio = (value, text) =>
    label(
      text,
      element("input", {
        type: "radio",
        name: "size",
        value,
        checked: state.size === value,
        onChange: () => update({ size: value }),
      }),
    );
  return element(
    "form",
    { id: "order", onSubmit: (event) => event.preventDefault() },
    label("Name", element("input", bind("name"))),
    // The key makes each redraw replace this input with a new one.
    label("Email", element("input", { ...bind("email"), key: state.draws })),
    label("Plan", element("select", bind("plan"), option("free", "Free"), option("pro", "Professional"))),
    label(
      "Terms",
      element("input", {
        type: "checkbox",
        name: "terms",
        checked: state.terms,
        onChange: ({ target }) => update({ terms: target.checked }),
      }),
    ),
    radio("s", "Small"),
    radio("l", "Large"),
    element("button", { type: "button", id: "redraw", onClick: () => update({ draws: state.draws + 1 }) }, "Redraw"),
    element("button", { type: "submit" }, "Order"),
    element("output", { id: "state" }, JSON.stringify(state)),
  );
}

function ReactForm() {
  const [state, setState] = useState(START);
  // Spreading the state of the last draw loses changes that come before the next one.
  return draw(createElement, state, (change) => setState({ ...state, ...change }), "onChange");
}

const app = document.querySelector("#app");
if (location.pathname === "/react") createRoot(app).render(createElement(ReactForm));
else {
  const state = reactive({ ...START });
  const element = (tag, props, ...children) => h(tag, props, children);
  createApp({ render: () => draw(element, state, (change) => Object.assign(state, change), "onInput") }).mount(app);
}
