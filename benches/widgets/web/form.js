// Reads a form's truth from the DOM.

function isChosen(element, activeClass) {
  return element.selected ?? element.checked ?? activeClass.split(" ").every((one) => element.classList.contains(one));
}

function facts(element, kind, activeClass) {
  switch (kind) {
    case "checkbox":
    case "radio":
    case "switch":
      return { state: (element.checked ?? element.ariaChecked === "true") ? "on" : "off" };
    case "tab":
    case "item":
      return { state: isChosen(element, activeClass) ? "selected" : "unselected" };
    case "dropdown":
    case "field":
    case "spinbox":
      return { value: element.matches("input, select") ? element.value : element.textContent };
    case "slider":
      return { percent: element.valueAsNumber ?? Number(element.ariaValueNow) };
    case "progress":
      // A bar that is no <progress> is one box inside another.
      return { percent: Math.round(100 * (element.position ?? boxOf(element.firstChild)[2] / boxOf(element)[2])) };
    default:
      return {};
  }
}

function truth(activeClass) {
  return [...document.querySelectorAll("[data-kind]")].map((element) => {
    const { kind, label } = element.dataset;
    const box = boxOf(element.closest("[data-box]") ?? element);
    return { kind, label, box, enabled: !element.disabled, ...facts(element, kind, activeClass) };
  });
}

// Returns whether the control took it.
function giveFocus(index) {
  const control = document.querySelectorAll("[data-kind]")[index];
  if (control.matches("input, select, button")) control.focus({ preventScroll: true });
  return control === document.activeElement;
}
