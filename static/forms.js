// Sends forms. iOS 15 has neither form.requestSubmit nor event.submitter.
let clickedButton = null;

// Returns the button that is sending a form, if any.
export const getSubmitter = (form) => (clickedButton?.form === form ? clickedButton : null);

export function submitForm(form, button) {
  if (button) return button.click();
  const temporary = form.appendChild(document.createElement("button"));
  temporary.click();
  temporary.remove();
}

function formatLocalTime() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
}

document.addEventListener("click", ({ target }) => {
  clickedButton = target.closest("button");
}, true);

document.addEventListener("change", ({ target: { form } }) => {
  if (form?.matches("[data-auto]")) submitForm(form);
});

document.addEventListener("submit", ({ target: { elements } }) => {
  if (elements.now) elements.now.value = formatLocalTime();
});
