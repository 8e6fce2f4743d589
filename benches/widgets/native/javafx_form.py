"""Forms in JavaFX."""

from typing import Any

from jpype import JClass, JInt

from ..form import Control, Form, Group

Made = list[tuple[str, str, Any]]  # Kind, label, node.
ROW_HEIGHT = 24


def _fx(name: str) -> Any:
    return JClass(f"javafx.{name}")


def _new(control: str, *arguments: object) -> Any:
    return _fx(f"scene.control.{control}")(*arguments)


def _pane(name: str, spacing: float, children: list[Any], padding: float = 0) -> Any:
    pane = _fx(f"scene.layout.{name}")(float(spacing))
    pane.setPadding(_fx("geometry.Insets")(padding))
    for child in children:
        pane.getChildren().add(child)
    return pane


def _control(control: Control, made: Made) -> Any:
    kind = control.kind
    if kind in ("checkbox", "radio"):
        node = _new("CheckBox" if kind == "checkbox" else "RadioButton", control.label)
        if kind == "radio":
            groups = (other.getToggleGroup() for other_kind, _, other in made if other_kind == kind)
            node.setToggleGroup(next(groups, _new("ToggleGroup")))
        node.setSelected(control.active)
    elif kind == "button":
        node = _new("Button", control.label)
    elif kind == "dropdown":
        node = _new("ComboBox")
        node.getItems().addAll(list(control.choices))
        node.setValue(control.text)
    elif kind == "field":
        node = _new("TextField", control.text)
    elif kind == "spinbox":
        node = _new("Spinner", *map(JInt, (0, 999, control.number)))
        node.setEditable(True)
    elif kind == "slider":
        node = _new("Slider", 0, 100, control.number)
    else:
        node = _new("ProgressBar", control.number / 100)
    node.setDisable(not control.enabled)
    made.append((kind, control.label, node))
    return node


def _list(group: Group, made: Made) -> Any:
    view = _new("ListView")
    for control in group.controls:
        view.getItems().add(control.label)
        if control.active:
            view.getSelectionModel().selectLast()
    # A list does not size itself to its items.
    view.setFixedCellSize(ROW_HEIGHT)
    view.setPrefSize(200, ROW_HEIGHT * len(group.controls) + 4)
    made.append(("item", "", view))
    return view


def _content(group: Group, form: Form, made: Made) -> Any:
    if group.layout == "list":
        return _list(group, made)
    grid = _fx("scene.layout.GridPane")()
    grid.setHgap(32 if group.layout == "upright" else 10)
    grid.setVgap(8)
    for at, control in enumerate(group.controls):
        node = _control(control, made)
        if group.layout == "upright":
            node.setOrientation(_fx("geometry.Orientation").VERTICAL)
            label = _new("Label", control.label)
            grid.add(node, at, int(form.labels_above))
            grid.add(label, at, int(not form.labels_above))
            for part in (node, label):
                grid.setHalignment(part, _fx("geometry.HPos").CENTER)
        elif group.layout == "rows":
            node.setMaxWidth(float("inf"))
            grid.setHgrow(node, _fx("scene.layout.Priority").ALWAYS)
            grid.add(_new("Label", control.label + form.colon), 0, 2 * at if form.labels_above else at)
            grid.add(node, *((0, 2 * at + 1) if form.labels_above else (1, at)))
        else:
            grid.add(node, 0, at)
    return grid


def _group(group: Group, form: Form, made: Made) -> Any:
    content = _pane("VBox", 0, [_content(group, form, made)], padding=10)
    if form.framed:
        frame = _new("TitledPane", group.title, content)
        frame.setCollapsible(False)
        return frame
    title = _new("Label", group.title)
    title.setStyle("-fx-font-weight: bold")
    return _pane("VBox", 0, [title, content])


def build(form: Form, made: Made) -> Any:
    always = _fx("scene.layout.Priority").ALWAYS
    columns = [_pane("VBox", 12, [_group(group, form, made) for group in groups]) for groups in form.columns]
    page = _pane("HBox", 16, columns, padding=12)
    for column in columns:
        page.setHgrow(column, always)
    tabs = _new("TabPane")
    tabs.setTabClosingPolicy(_fx("scene.control.TabPane").TabClosingPolicy.UNAVAILABLE)
    for at, control in enumerate(form.tabs):
        tabs.getTabs().add(tab := _new("Tab", control.label))
        tab.setId(f"tab-{at}")  # Its header takes the same id.
        if control.active:
            tab.setContent(page)
            tabs.getSelectionModel().selectLast()
    made.append(("tab", "", tabs))
    buttons = _pane("HBox", 8, [_control(button, made) for button in form.buttons], padding=10)
    buttons.setAlignment(_fx("geometry.Pos").CENTER_RIGHT)
    whole = _pane("VBox", 0, [tabs, buttons])
    whole.setVgrow(tabs, always)
    return whole
