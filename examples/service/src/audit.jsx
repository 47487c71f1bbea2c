import { useState } from "react";
import { createRoot } from "react-dom/client";

function AuditForm() {
  const [values, setValues] = useState({ name: "", email: "", website: "" });
  const [isSent, setSent] = useState(false);
  const field = (name) => ({
    name,
    required: true,
    value: values[name],
    onChange: ({ target }) => setValues((others) => ({ ...others, [name]: target.value })),
  });

  function send(event) {
    event.preventDefault();
    setSent(true);
  }

  if (isSent) {
    return (
      <p role="status">{`${values.name}，已收到 ${values.website} 的检测申请，报告将发往 ${values.email}。（示例网站，不会真的发送。）`}</p>
    );
  }
  return (
    <form method="post" onSubmit={send}>
      <label>
        姓名
        <input autoComplete="name" {...field("name")} />
      </label>
      <label>
        电子邮箱
        <input type="email" autoComplete="email" {...field("email")} />
      </label>
      <label>
        网站地址
        <input type="url" placeholder="https://" {...field("website")} />
      </label>
      <button type="submit">申请检测</button>
    </form>
  );
}

createRoot(document.querySelector("#audit")).render(<AuditForm />);
