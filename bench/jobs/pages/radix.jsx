import { AlertDialog, Checkbox, Dialog, DropdownMenu, Label, RadioGroup, Select, Switch, Tabs } from "radix-ui";
import { useState } from "react";
import { mount, send } from "./app.jsx";

// The primitives come without styles.
const BOX = { width: 24, height: 24 };
const POPUP = { background: "white", border: "1px solid", padding: 12 };
const MODAL = { ...POPUP, position: "fixed", top: "30%", left: "35%" };
const OVERLAY = { position: "fixed", inset: 0, background: "#0006" };

function Ticket() {
  const [isSent, setSent] = useState(false);
  async function submit(event) {
    event.preventDefault();
    setSent((await send("ticket", Object.fromEntries(new FormData(event.currentTarget)))).ok);
  }
  return (
    <form onSubmit={submit} style={{ display: "grid", gap: 8, maxWidth: 400 }}>
      <h1>Ask for support</h1>
      <Label.Root htmlFor="topic">Topic</Label.Root>
      <Select.Root name="topic" required>
        <Select.Trigger id="topic">
          <Select.Value placeholder="Choose one" />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content style={POPUP}>
            <Select.Viewport>
              {["Delivery", "Invoices", "Something else"].map((topic) => (
                <Select.Item key={topic} value={topic.toLowerCase()}>
                  <Select.ItemText>{topic}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <RadioGroup.Root name="priority" defaultValue="normal" aria-label="Priority">
        {["Normal", "Urgent"].map((priority) => (
          <div key={priority}>
            <RadioGroup.Item id={priority} value={priority.toLowerCase()} style={BOX}>
              <RadioGroup.Indicator>•</RadioGroup.Indicator>
            </RadioGroup.Item>
            <label htmlFor={priority}>{priority}</label>
          </div>
        ))}
      </RadioGroup.Root>
      <Label.Root htmlFor="message">Message</Label.Root>
      <textarea id="message" name="message" required />
      <div>
        <Checkbox.Root id="copy" name="copy" style={BOX}>
          <Checkbox.Indicator>✓</Checkbox.Indicator>
        </Checkbox.Root>
        <label htmlFor="copy">Email me a copy</label>
      </div>
      <button type="submit">Send ticket</button>
      <p role="status">{isSent && "Your ticket was sent."}</p>
    </form>
  );
}

function Delivery() {
  const [address, setAddress] = useState({ street: "1 Old Road", city: "Leeds" });
  const field = (name, label) => (
    <fieldset>
      <label htmlFor={name}>{label}</label>
      <input
        id={name}
        value={address[name]}
        onChange={(event) => setAddress({ ...address, [name]: event.target.value })}
      />
    </fieldset>
  );
  return (
    <Dialog.Root>
      <h1>Delivery</h1>
      <Dialog.Trigger>Edit address</Dialog.Trigger>
      <Dialog.Portal>
        <Dialog.Overlay style={OVERLAY} />
        <Dialog.Content style={MODAL}>
          <Dialog.Title>Edit address</Dialog.Title>
          <Dialog.Description>Your next box goes here.</Dialog.Description>
          {field("street", "Street")}
          {field("city", "City")}
          <Dialog.Close onClick={() => send("address", address)}>Save changes</Dialog.Close>
          <Dialog.Close aria-label="Close">×</Dialog.Close>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

const Preferences = () => (
  <Tabs.Root defaultValue="general">
    <h1>Preferences</h1>
    <Tabs.List aria-label="Preferences">
      <Tabs.Trigger value="general">General</Tabs.Trigger>
      <Tabs.Trigger value="notifications">Notifications</Tabs.Trigger>
    </Tabs.List>
    <Tabs.Content value="general">Changes are saved at once.</Tabs.Content>
    <Tabs.Content value="notifications">
      {Object.entries({ mentions: "Mentions", digest: "Weekly digest" }).map(([name, label]) => (
        <div key={name}>
          <label htmlFor={name}>{label}</label>
          <Switch.Root
            id={name}
            defaultChecked
            style={BOX}
            onCheckedChange={(isOn) => send("preference", { [name]: isOn })}
          >
            <Switch.Thumb />
          </Switch.Root>
        </div>
      ))}
    </Tabs.Content>
  </Tabs.Root>
);

function Project({ name }) {
  const [isAsking, setAsking] = useState(false);
  return (
    <li>
      <h2>{name}</h2>
      <DropdownMenu.Root>
        <DropdownMenu.Trigger aria-label="Options">…</DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content style={POPUP}>
            <DropdownMenu.Item onSelect={() => send("duplicate", { name })}>Duplicate</DropdownMenu.Item>
            <DropdownMenu.Item onSelect={() => setAsking(true)}>Archive</DropdownMenu.Item>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu.Root>
      <AlertDialog.Root open={isAsking} onOpenChange={setAsking}>
        <AlertDialog.Portal>
          <AlertDialog.Overlay style={OVERLAY} />
          <AlertDialog.Content style={MODAL}>
            <AlertDialog.Title>Archive {name}?</AlertDialog.Title>
            <AlertDialog.Description>Nobody will be able to edit it.</AlertDialog.Description>
            <AlertDialog.Cancel>Cancel</AlertDialog.Cancel>
            <AlertDialog.Action onClick={() => send("archive", { name })}>Yes, archive</AlertDialog.Action>
          </AlertDialog.Content>
        </AlertDialog.Portal>
      </AlertDialog.Root>
    </li>
  );
}

const Projects = () => (
  <>
    <h1>Projects</h1>
    <ul>
      {["Spring catalogue", "Office move", "Summer party"].map((name) => (
        <Project key={name} name={name} />
      ))}
    </ul>
  </>
);

mount({ "/support": Ticket, "/delivery": Delivery, "/preferences": Preferences, "/projects": Projects });
