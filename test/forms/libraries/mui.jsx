import Autocomplete from "@mui/material/Autocomplete";
import Button from "@mui/material/Button";
import Checkbox from "@mui/material/Checkbox";
import FormControlLabel from "@mui/material/FormControlLabel";
import MenuItem from "@mui/material/MenuItem";
import Radio from "@mui/material/Radio";
import RadioGroup from "@mui/material/RadioGroup";
import Rating from "@mui/material/Rating";
import Slider from "@mui/material/Slider";
import Stack from "@mui/material/Stack";
import Switch from "@mui/material/Switch";
import TextField from "@mui/material/TextField";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { TimePicker } from "@mui/x-date-pickers/TimePicker";
import { CITIES, mount, send } from "./app.jsx";

function Booking({ state, set }) {
  const bind = (key) => ({ value: state[key], onChange: ({ target }) => set(key, target.value) });
  const tick = (key) => ({ checked: state[key], onChange: (_, checked) => set(key, checked) });
  const items = (names) =>
    names.map((name) => (
      <MenuItem key={name} value={name.toLowerCase()}>
        {name}
      </MenuItem>
    ));
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <Stack component="form" id="booking" spacing={2} onSubmit={send}>
        <TextField label="Guest" {...bind("guest")} />
        <TextField label="Notes" multiline {...bind("notes")} />
        <TextField label="Room" name="room" select required {...bind("room")}>
          {items(["Single", "Double", "Suite"])}
        </TextField>
        <TextField label="Meals" select slotProps={{ select: { multiple: true } }} {...bind("meals")}>
          {items(["Breakfast", "Lunch", "Dinner"])}
        </TextField>
        <Autocomplete
          options={CITIES}
          onChange={(_, city) => set("city", city)}
          renderInput={(props) => <TextField {...props} label="City" />}
        />
        <Autocomplete
          multiple
          options={CITIES}
          value={state.stops}
          onChange={(_, stops) => set("stops", stops)}
          renderInput={(props) => <TextField {...props} label="Stops" />}
        />
        <DatePicker label="Arrival" onChange={(day) => set("arrival", day?.format("YYYY-MM-DD"))} />
        <DatePicker
          label="Departure"
          format="DD/MM/YYYY"
          onChange={(day) => set("departure", day?.format("YYYY-MM-DD"))}
        />
        <TimePicker label="Hour" onChange={(time) => set("hour", time?.format("HH:mm"))} />
        <Slider aria-label="Budget" min={50} max={500} step={10} {...bind("budget")} />
        <Rating name="stars" value={state.stars} onChange={(_, stars) => set("stars", stars)} />
        <RadioGroup aria-label="Bed" name="bed" {...bind("bed")}>
          <FormControlLabel value="soft" control={<Radio />} label="Soft" />
          <FormControlLabel value="hard" control={<Radio />} label="Hard" />
        </RadioGroup>
        <FormControlLabel control={<Checkbox {...tick("terms")} />} label="Terms" />
        <FormControlLabel control={<Switch {...tick("news")} />} label="News" />
        <Button type="submit">Book</Button>
      </Stack>
    </LocalizationProvider>
  );
}

mount(Booking, {
  guest: "",
  notes: "",
  room: "",
  meals: ["lunch"],
  stops: ["London"],
  budget: 100,
  stars: 0,
  bed: "",
  terms: false,
  news: true,
});
