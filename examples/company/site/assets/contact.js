const form = document.querySelector("#contact");

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const name = new FormData(form).get("name");
  document.querySelector("#sent").textContent = `Thank you, ${name}. This is an example, so the message went nowhere.`;
  form.reset();
});
