function truth() {
  const icons = [...document.querySelectorAll("[data-concept]")];
  return icons.map((icon) => ({ kind: "icon", label: icon.dataset.concept, box: boxOf(icon) }));
}
