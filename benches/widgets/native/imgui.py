"""Starts Dear ImGui in a style, and takes the picture and the truth."""

from io import BytesIO
from pathlib import Path

from imgui_bundle import hello_imgui, imgui
from PIL import ImageGrab

from ..focus import write_panel
from ..form import random_form
from ..panels import HEIGHT, WIDTH, Panel
from .imgui_form import Made, submit

STYLES = {"dark": imgui.style_colors_dark, "light": imgui.style_colors_light, "classic": imgui.style_colors_classic}
SETTLE_FRAMES = 6  # Tabs, tables and frames take their sizes from the frame before.


def _start(panel: Panel, size: tuple[int, int], runner: hello_imgui.RunnerParams) -> None:
    """Hello ImGui only opens the window: its own theme, font and scaling are kept out."""
    runner.ini_disable = True
    runner.fps_idling.enable_idling = False
    runner.dpi_aware_params.dpi_window_size_factor = 1
    runner.imgui_window_params.default_imgui_window_type = hello_imgui.DefaultImGuiWindowType.no_default_window
    geometry = runner.app_window_params.window_geometry
    geometry.size, geometry.position = size, (0, 0)
    geometry.position_mode = hello_imgui.WindowPositionMode.from_coords
    # The other built-in font is a bitmap.
    runner.callbacks.load_additional_fonts = lambda: imgui.get_io().fonts.add_font_default_vector()
    hello_imgui.manual_render.setup_from_runner_params(runner)
    _run(SETTLE_FRAMES)  # It sets its theme during the first frames.
    style = imgui.Style()
    STYLES[panel.style](style)
    style.scale_all_sizes(panel.scale)
    style.font_scale_dpi = panel.scale
    imgui.get_current_context().style = style
    io = imgui.get_io()
    io.config_flags |= imgui.ConfigFlags_.nav_enable_keyboard
    io.config_input_text_cursor_blink = False


def _run(frames: int) -> None:
    for _ in range(frames):
        hello_imgui.manual_render.render()


def draw(panel: Panel, out: Path) -> None:
    form = random_form(panel.dice(), lacking=["switch"])
    size = round(WIDTH * panel.scale), round(HEIGHT * panel.scale)
    made: Made = []

    def frame() -> None:
        imgui.set_next_window_pos((0, 0))
        imgui.set_next_window_size(size)
        imgui.begin("form", flags=imgui.WindowFlags_.no_decoration)
        made[:] = submit(form)
        imgui.end()

    def as_png() -> bytes:
        _run(SETTLE_FRAMES)
        png = BytesIO()
        ImageGrab.grab((0, 0, *size)).save(png, "PNG")
        return png.getvalue()

    def give_focus(index: int) -> bool:
        for _ in range(2 * len(made)):  # A spin box is several stops.
            for down in (True, False):
                imgui.get_io().add_key_event(imgui.Key.tab, down)
                _run(1)
            if imgui.internal.get_focus_id() == made[index][1]:
                return True
        return False

    runner = hello_imgui.RunnerParams()  # Hello ImGui only borrows it, so it has to live as long as the window.
    _start(panel, size, runner)
    runner.callbacks.show_gui = frame
    _run(SETTLE_FRAMES)
    imgui.set_nav_cursor_visible(False)
    write_panel(out, panel, [truth for truth, _ in made], 1, as_png, give_focus)
    hello_imgui.manual_render.tear_down()
