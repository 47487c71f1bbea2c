import {
  Button,
  Checkbox,
  DatePicker,
  Form,
  Input,
  InputNumber,
  Radio,
  Rate,
  Select,
  Slider,
  Switch,
  TimePicker,
} from "antd";
import { CITIES, mount, send } from "./app.jsx";

const optionsOf = (names) => names.map((label) => ({ label, value: label.toLowerCase() }));
const TOWNS = Array.from({ length: 60 }, (_, i) => `Town ${i + 1}`);
const plain = (value) => value?.format?.("YYYY-MM-DD HH:mm") ?? (Array.isArray(value) ? value.map(plain) : value);

function Trip({ set }) {
  const item = (label, control, more) => (
    <Form.Item label={label} name={label.toLowerCase()} {...more}>
      {control}
    </Form.Item>
  );
  const onChange = (changed) => {
    for (const [key, value] of Object.entries(changed)) set(key, plain(value));
  };
  return (
    <Form name="trip" onValuesChange={onChange} onFinish={send} initialValues={{ stops: ["london"] }}>
      {item("Email", <Input />, { rules: [{ required: true }, { type: "email", message: "Not an address" }] })}
      {item("City", <Select options={optionsOf(CITIES)} />, { rules: [{ required: true }] })}
      {item("Town", <Select options={optionsOf(TOWNS)} />)}
      {item("Home", <Select showSearch={{ optionFilterProp: "label" }} options={optionsOf(TOWNS)} />)}
      {item("Stops", <Select mode="multiple" options={optionsOf(CITIES)} />)}
      {item("Day", <DatePicker />)}
      {item("Back", <DatePicker format="DD/MM/YYYY" />)}
      {item("Stay", <DatePicker.RangePicker />)}
      {item("Hour", <TimePicker format="HH:mm" />)}
      {item("Guests", <InputNumber min={1} max={9} />)}
      {item("Budget", <Slider />)}
      {item("Stars", <Rate />)}
      {item("Pets", <Switch />)}
      {item("Class", <Radio.Group optionType="button" options={optionsOf(["First", "Second"])} />)}
      {item("Extras", <Checkbox.Group options={optionsOf(["Bike", "Skis"])} />)}
      <Button htmlType="submit">Book</Button>
    </Form>
  );
}

mount(Trip, {});
