import {
  Alert,
  Autocomplete,
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogContentText,
  DialogTitle,
  FormControl,
  FormControlLabel,
  FormLabel,
  IconButton,
  InputLabel,
  Menu,
  MenuItem,
  Radio,
  RadioGroup,
  Select,
  Slider,
  Stack,
  Step,
  StepLabel,
  Stepper,
  Switch,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TextField,
  Typography,
} from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { useState } from "react";
import { mount, send } from "./app.jsx";

/** A form's values, a setter for each, and a way to send them that says when it is done. */
function useValues(kind, initial) {
  const [values, setValues] = useState(initial);
  const [isSent, setSent] = useState(false);
  const set = (name, value) => setValues((before) => ({ ...before, [name]: value }));
  return {
    values,
    set,
    bind: (name) => ({ value: values[name], onChange: (event) => set(name, event.target.value) }),
    notice: isSent && <Alert severity="success">Saved.</Alert>,
    async submit(event) {
      event.preventDefault();
      setSent((await send(kind, values)).ok);
    },
  };
}

function Booking() {
  const { values, set, bind, submit, notice } = useValues("booking", {
    name: "",
    room: "",
    date: null,
    projector: false,
  });
  return (
    <LocalizationProvider dateAdapter={AdapterDayjs}>
      <Stack component="form" spacing={2} onSubmit={submit}>
        <Typography variant="h4" component="h1">
          Book a room
        </Typography>
        <TextField required label="Your name" {...bind("name")} />
        <FormControl required>
          <InputLabel id="room-label">Room</InputLabel>
          <Select labelId="room-label" label="Room" {...bind("room")}>
            <MenuItem value={10}>Library</MenuItem>
            <MenuItem value={20}>Garden room</MenuItem>
            <MenuItem value={30}>Studio</MenuItem>
          </Select>
        </FormControl>
        <DatePicker label="Date" onChange={(date) => set("date", date?.format("YYYY-MM-DD"))} />
        <FormControlLabel
          label="I need a projector"
          control={<Checkbox checked={values.projector} onChange={(_, is) => set("projector", is)} />}
        />
        <Button type="submit" variant="contained">
          Book
        </Button>
        {notice}
      </Stack>
    </LocalizationProvider>
  );
}

function JobAlert() {
  const { values, set, submit, notice } = useValues("alert", { city: null, distance: 10, remote: false });
  return (
    <Stack component="form" spacing={2} onSubmit={submit}>
      <Typography variant="h4" component="h1">
        Job alert
      </Typography>
      <Autocomplete
        options={["Berlin", "Lisbon", "Ljubljana", "London", "Madrid"]}
        value={values.city}
        onChange={(_, city) => set("city", city)}
        renderInput={(params) => <TextField {...params} label="City" />}
      />
      <Typography id="distance-label">Distance in km</Typography>
      <Slider
        aria-labelledby="distance-label"
        step={5}
        value={values.distance}
        onChange={(_, km) => set("distance", km)}
      />
      <FormControlLabel
        label="Include remote jobs"
        control={<Switch checked={values.remote} onChange={(_, is) => set("remote", is)} />}
      />
      <Button type="submit">Create alert</Button>
      {notice}
    </Stack>
  );
}

function Return() {
  const { bind, submit, notice } = useValues("return", { order: "", reason: "" });
  const [step, setStep] = useState(0);
  return (
    <Stack spacing={2}>
      <Typography variant="h4" component="h1">
        Return an item
      </Typography>
      <Stepper activeStep={step}>
        <Step>
          <StepLabel>Item</StepLabel>
        </Step>
        <Step>
          <StepLabel>Details</StepLabel>
        </Step>
      </Stepper>
      {step === 0 ? (
        <TextField label="Order number" {...bind("order")} />
      ) : (
        <FormControl>
          <FormLabel id="reason-label">Reason</FormLabel>
          <RadioGroup aria-labelledby="reason-label" name="reason" {...bind("reason")}>
            <FormControlLabel value="size" control={<Radio />} label="Wrong size" />
            <FormControlLabel value="damaged" control={<Radio />} label="Arrived damaged" />
          </RadioGroup>
        </FormControl>
      )}
      <Stack direction="row">
        <Button disabled={step === 0} onClick={() => setStep(0)}>
          Back
        </Button>
        <Button onClick={step === 0 ? () => setStep(1) : submit}>{step === 0 ? "Next" : "Finish"}</Button>
      </Stack>
      {notice}
    </Stack>
  );
}

function Appointment({ title, day }) {
  const [anchor, setAnchor] = useState(null);
  const [isAsking, setAsking] = useState(false);
  const [status, setStatus] = useState("Booked");
  function ask() {
    setAnchor(null);
    setAsking(true);
  }
  async function cancel() {
    await send("cancellation", { title });
    setStatus("Cancelled");
    setAsking(false);
  }
  return (
    <TableRow>
      <TableCell component="th" scope="row">
        {title}
      </TableCell>
      <TableCell>{day}</TableCell>
      <TableCell>{status}</TableCell>
      <TableCell>
        <IconButton
          aria-label="more"
          aria-haspopup="true"
          aria-expanded={anchor ? "true" : undefined}
          onClick={(event) => setAnchor(event.currentTarget)}
        >
          ⋮
        </IconButton>
        <Menu anchorEl={anchor} open={Boolean(anchor)} onClose={() => setAnchor(null)}>
          <MenuItem onClick={() => send("reminder", { title })}>Send me a reminder</MenuItem>
          <MenuItem onClick={ask}>Cancel appointment</MenuItem>
        </Menu>
        <Dialog open={isAsking} onClose={() => setAsking(false)} aria-labelledby="question">
          <DialogTitle id="question">Cancel this appointment?</DialogTitle>
          <DialogContent>
            <DialogContentText>
              {title}, {day}
            </DialogContentText>
          </DialogContent>
          <DialogActions>
            <Button onClick={() => setAsking(false)}>Keep it</Button>
            <Button onClick={cancel}>Yes, cancel it</Button>
          </DialogActions>
        </Dialog>
      </TableCell>
    </TableRow>
  );
}

const Appointments = () => (
  <Table aria-label="Appointments">
    <TableHead>
      <TableRow>
        {["Appointment", "Day", "Status", ""].map((name) => (
          <TableCell key={name}>{name}</TableCell>
        ))}
      </TableRow>
    </TableHead>
    <TableBody>
      <Appointment title="Eye test" day="Monday" />
      <Appointment title="Dental check" day="Wednesday" />
      <Appointment title="Vaccination" day="Friday" />
    </TableBody>
  </Table>
);

mount({ "/booking": Booking, "/alert": JobAlert, "/return": Return, "/appointments": Appointments });
