import { useState } from "react";
import { createRoot } from "react-dom/client";

const PRODUCTS = [
  { name: "表单工具包", about: "让智能体代填联系表单和预约表单。", price: 299 },
  { name: "商品搜索插件", about: "把商品目录的搜索和筛选开放给智能体。", price: 499 },
  { name: "问答模板", about: "把常见问题整理成结构化数据。", price: 99 },
];

function Products() {
  const [typed, setTyped] = useState("");
  const [query, setQuery] = useState("");
  const found = PRODUCTS.filter(({ name, about }) => (name + about).includes(query));

  function search(event) {
    event.preventDefault();
    setQuery(typed.trim());
  }

  return (
    <>
      <search>
        <form onSubmit={search}>
          <label>
            关键词
            <input type="search" name="query" value={typed} onChange={({ target }) => setTyped(target.value)} />
          </label>
          <button type="submit">搜索</button>
        </form>
      </search>
      <div id="results">
        <p role="status">共 {found.length} 件产品</p>
        <ul className="cards">
          {found.map(({ name, about, price }) => (
            <li key={name}>
              <h2>{name}</h2>
              <p>{about}</p>
              <strong>¥{price}</strong>
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}

createRoot(document.querySelector("#products")).render(<Products />);
