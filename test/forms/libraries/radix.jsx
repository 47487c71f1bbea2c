import { Checkbox, Dialog, RadioGroup, Select, Slider, Switch, ToggleGroup } from "radix-ui";
import { mount, send } from "./app.jsx";

const BOX = { width: 24, height: 24 };

function Fields({ state, set }) {
  const bind = (key) => ({ value: state[key], onValueChange: (value) => set(key, value) });
  const tick = (key) => ({ id: key, style: BOX, checked: state[key], onCheckedChange: (on) => set(key, on) });
  return (
    <>
      <label htmlFor="plan">Plan</label>
      <Select.Root name="plan" required {...bind("plan")}>
        <Select.Trigger id="plan">
          <Select.Value placeholder="Choose a plan" />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content style={{ background: "white" }}>
            <Select.Viewport>
              {["Free", "Team", "Business"].map((name) => (
                <Select.Item key={name} value={name.toLowerCase()}>
                  <Select.ItemText>{name}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <p>
        <Checkbox.Root name="terms" required {...tick("terms")} />
        <label htmlFor="terms">Accept the terms</label>
      </p>
      <p>
        <label htmlFor="news">News</label>
        <Switch.Root {...tick("news")} />
      </p>
      <RadioGroup.Root aria-label="Billing" {...bind("billing")}>
        {["Monthly", "Yearly"].map((name) => (
          <p key={name}>
            <RadioGroup.Item id={name} value={name.toLowerCase()} style={BOX} />
            <label htmlFor={name}>{name}</label>
          </p>
        ))}
      </RadioGroup.Root>
      <ToggleGroup.Root type="single" aria-label="Align" {...bind("align")}>
        <ToggleGroup.Item value="left">Left</ToggleGroup.Item>
        <ToggleGroup.Item value="right">Right</ToggleGroup.Item>
      </ToggleGroup.Root>
      <Slider.Root max={200} step={5} style={{ position: "relative", display: "flex", height: 24 }} {...bind("seats")}>
        <Slider.Track style={{ flexGrow: 1 }} />
        <Slider.Thumb aria-label="Seats" style={{ display: "block", ...BOX }} />
      </Slider.Root>
    </>
  );
}

const InForm = (props) => (
  <form id="upgrade" onSubmit={send}>
    <Fields {...props} />
    <button type="submit">Upgrade</button>
  </form>
);

const InDialog = (props) => (
  <Dialog.Root defaultOpen>
    <Dialog.Portal>
      <Dialog.Content aria-describedby={undefined} style={{ position: "fixed", inset: "20%", background: "white" }}>
        <Dialog.Title>Upgrade</Dialog.Title>
        <Fields {...props} />
        <Dialog.Close>Cancel</Dialog.Close>
        <button type="button" onClick={send}>
          Save
        </button>
      </Dialog.Content>
    </Dialog.Portal>
  </Dialog.Root>
);

mount(location.pathname.endsWith("dialog") ? InDialog : InForm, {
  plan: "",
  terms: false,
  news: true,
  billing: "",
  align: "",
  seats: [10],
});
