// Runs at the end of api.hpp's report.html. It uses the page as a reader would, and prints what it sees.
{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const print = (label, value) => dump(`seen ${label}: ${value}\n`);
  const see = (label, selector) => print(label, all(selector).map((node) => node.textContent).join(" | "));
  const open = (name) => all("nav button").find((button) => button.textContent === name).click();
  const type = (id, value) => Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event("input"));

  see("summary", "#summary");
  print("first page", all("article").length);
  all(".more")[0].click();
  print("both pages", all("article").length);

  open("Namespaces");
  see("namespaces", "summary > code, summary > .count");
  open("Headers");
  see("headers", "summary > .count");
  print("header", all("summary > code")[0].textContent.replace(/.*\/tests\/report\//, ""));

  type("search", "port::");
  open("Left out");
  see("reasons", "summary > span");
  all("summary")[0].click();
  see("first reason", "article h2");

  open("Declarations");
  type("search", "DEMO.crate weigh");
  see("found", "#summary, article h2, article code");
  type("status", "skipped");
  see("filtered", "main");
  type("status", "");
  type("search", "<img");
  see("markup", "article h2");
  print("shown as text", all("article")[0].textContent.includes("<img src=x>"));
  print("images", all("img").length);
}
