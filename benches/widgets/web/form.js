// Reads a form's truth from the DOM.

function facts(element, kind, activeClass) {
  switch (kind) {
    case "checkbox":
    case "radio":
    case "switch":
      return { state: element.checked ? "on" : "off" };
    case "tab":
    case "item":
      return { state: (element.selected ?? element.classList.contains(activeClass)) ? "selected" : "unselected" };
    case "dropdown":
    case "field":
    case "spinbox":
      return { value: element.value };
    case "slider":
      return { percent: element.valueAsNumber };
    case "progress":
      // Bootstrap's bar is one box inside another.
      return { percent: Math.round(100 * (element.position ?? boxOf(element.firstChild)[2] / boxOf(element)[2])) };
    default:
      return {};
  }
}

function truth(activeClass) {
  return [...document.querySelectorAll("[data-kind]")].map((element) => {
    const { kind, label } = element.dataset;
    return { kind, label, box: boxOf(element), enabled: !element.disabled, ...facts(element, kind, activeClass) };
  });
}
