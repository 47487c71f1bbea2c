import { EditorContent, useEditor } from "@tiptap/react";
import StarterKit from "@tiptap/starter-kit";
import Select from "react-select";
import AsyncSelect from "react-select/async";
import { CITIES, findCities, mount, send } from "./app.jsx";

const optionsOf = (names) => names.map((label) => ({ label, value: label.toLowerCase() }));

function Post({ set }) {
  const editor = useEditor({
    extensions: [StarterKit],
    content: "<p>A <strong>draft</strong></p>",
    onUpdate: () => set("story", editor.getHTML()),
  });
  const menu = (key) => ({
    inputId: key,
    name: key,
    onChange: (chosen) => set(key, Array.isArray(chosen) ? chosen.map(({ value }) => value) : chosen?.value),
  });
  return (
    <form id="travel" onSubmit={send}>
      <label htmlFor="city">City</label>
      <Select {...menu("city")} options={optionsOf(CITIES)} required />
      <label htmlFor="stops">Stops</label>
      <Select {...menu("stops")} options={optionsOf(CITIES)} defaultValue={optionsOf(["London"])} isMulti />
      <label htmlFor="home">Home</label>
      <AsyncSelect {...menu("home")} loadOptions={async (query) => optionsOf(await findCities(query))} />
      <label htmlFor="base">Base</label>
      <Select {...menu("base")} options={optionsOf(CITIES)} isSearchable={false} />
      <p>Story</p>
      <EditorContent editor={editor} />
      <button type="submit">Publish</button>
    </form>
  );
}

mount(Post, {});
