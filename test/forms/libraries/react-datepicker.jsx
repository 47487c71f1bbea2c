import DatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
import { mount, send } from "./app.jsx";

function Stay({ state, set }) {
  return (
    <form id="stay" onSubmit={send}>
      <label htmlFor="arrival">Arrival</label>
      <DatePicker id="arrival" dateFormat="dd.MM.yyyy" selected={state.day} onChange={(day) => set("day", day)} />
      <button type="submit">Book</button>
    </form>
  );
}

mount(Stay, { day: new Date(2031, 0, 1) });
