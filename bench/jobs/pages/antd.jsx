import { Button, DatePicker, Form, Input, InputNumber, Modal, message, Popconfirm, Radio, Select, Table } from "antd";
import { useState } from "react";
import { mount, send } from "./app.jsx";

const REQUIRED = [{ required: true }];
const optionsOf = (...labels) => labels.map((label) => ({ label, value: label.toLowerCase() }));

async function save(kind, values) {
  await send(kind, values);
  message.success("Saved.");
}

const Leave = () => (
  <Form
    name="leave"
    layout="vertical"
    onFinish={(values) => save("leave", { ...values, from: values.from.format("YYYY-MM-DD") })}
  >
    <h1>Request leave</h1>
    <Form.Item name="kind" label="Kind of leave" rules={REQUIRED}>
      <Select options={optionsOf("Holiday", "Parental", "Unpaid")} />
    </Form.Item>
    <Form.Item name="from" label="First day" rules={REQUIRED}>
      <DatePicker />
    </Form.Item>
    <Form.Item name="days" label="Number of days" rules={REQUIRED}>
      <InputNumber min={1} max={30} />
    </Form.Item>
    <Form.Item name="note" label="Note">
      <Input.TextArea />
    </Form.Item>
    <Button type="primary" htmlType="submit">
      Submit
    </Button>
  </Form>
);

function Team() {
  const [form] = Form.useForm();
  const [isOpen, setOpen] = useState(false);
  async function invite(values) {
    await save("invitation", values);
    setOpen(false);
  }
  return (
    <>
      <h1>Team</h1>
      <Button type="primary" onClick={() => setOpen(true)}>
        Invite a member
      </Button>
      <Modal
        title="Invite a member"
        open={isOpen}
        okText="Send invitation"
        onOk={form.submit}
        onCancel={() => setOpen(false)}
      >
        <Form form={form} name="invitation" layout="vertical" initialValues={{ role: "viewer" }} onFinish={invite}>
          <Form.Item name="email" label="Email" rules={[{ required: true, type: "email" }]}>
            <Input />
          </Form.Item>
          <Form.Item name="role" label="Role">
            <Radio.Group options={optionsOf("Viewer", "Editor")} />
          </Form.Item>
          <Form.Item name="teams" label="Teams">
            <Select mode="multiple" options={optionsOf("Design", "Sales", "Support")} />
          </Form.Item>
        </Form>
      </Modal>
    </>
  );
}

const EXPENSES = [
  ["Train to York", 48],
  ["Team lunch", 112],
  ["Printer paper", 19],
  ["Taxi from the airport", 37],
  ["Conference ticket", 420],
].map(([title, amount]) => ({ key: title, title, amount }));

function Expenses() {
  const [rows, setRows] = useState(EXPENSES);
  async function remove(title) {
    await save("deletion", { title });
    setRows(rows.filter((row) => row.title !== title));
  }
  const deletion = (_, { title }) => (
    <Popconfirm title="Delete this expense?" okText="Yes" cancelText="No" onConfirm={() => remove(title)}>
      <Button type="link">Delete</Button>
    </Popconfirm>
  );
  const columns = [
    { title: "Expense", dataIndex: "title" },
    { title: "Amount", dataIndex: "amount" },
    { title: "Action", render: deletion },
  ];
  return (
    <>
      <h1>Expenses</h1>
      <Table columns={columns} dataSource={rows} pagination={{ pageSize: 3 }} />
    </>
  );
}

mount({ "/leave": Leave, "/team": Team, "/expenses": Expenses });
