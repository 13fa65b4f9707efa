/** Once imported, a button with `data-question` asks that before it sends its form. */
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.question;
  if (question && !confirm(question)) event.preventDefault();
});
