"""Which looks belong to which set. No look is in both, so the held-out set shows what carries over to a new one."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

SCALES = (1.0, 1.5, 1.25, 2.0)
WIDTH, HEIGHT = 900, 600  # Before scaling. A roomy look makes its form larger.

# Toolkit, style, number of panels. Scales take turns within a batch, so it draws the same pictures in either set.
FIRST = [
    ("qt", "fusion-light", 2),
    ("quick", "material-light", 2),
    ("quick", "default", 2),
    ("gtk", "adwaita-light", 2),
    ("gtk", "adwaita-dark", 2),
    ("web", "native-light", 2),
    ("web", "bootstrap", 2),
    ("gauges", "extras", 1),
    ("gauges", "canvas", 2),
    ("icons", "bi", 2),
]
SECOND = [
    ("qt", "fusion-dark", 1),
    ("qt", "windows", 2),
    ("quick", "material-dark", 1),
    ("quick", "universal", 2),
    ("quick", "fusion", 1),
    ("quick", "imagine", 2),
    ("gtk", "high-contrast", 1),
    ("gtk", "arc", 1),
    ("gtk", "materia", 2),
    ("gtk", "breeze", 1),
    ("gtk", "numix", 1),
    ("web", "native-dark", 1),
    ("web", "pico", 2),
    ("web", "bulma", 2),
    ("gauges", "echarts-needle", 1),
    ("gauges", "echarts-arc", 1),
    ("gauges", "gaugejs", 1),
    ("gauges", "justgage", 1),
    ("icons", "fa6-solid", 2),
    ("icons", "uil", 2),
]
THIRD = [
    ("web", "uikit", 2),
    ("web", "spectre", 2),
    ("web", "fomantic", 2),
    ("web", "daisy-light", 1),
    ("web", "daisy-dark", 1),
    ("web", "foundation", 2),
    ("web", "materialize", 2),
    ("web", "carbon", 2),
    ("web", "patternfly", 2),
    ("web", "onsen-light", 1),
    ("web", "onsen-dark", 1),
    ("gauges", "plotly", 2),
    ("gauges", "steelseries", 2),
    ("gauges", "g2plot", 2),
    ("gauges", "vchart", 2),
    ("icons", "ri", 2),
]
FOURTH = [
    ("web", "primer-light", 1),
    ("web", "primer-dark", 1),
    ("web", "beer-light", 1),
    ("web", "beer-dark", 1),
    ("web", "mdl", 2),
    ("web", "framework7-light", 1),
    ("web", "framework7-dark", 1),
    ("web", "blueprint-light", 1),
    ("web", "blueprint-dark", 1),
    ("web", "element-light", 1),
    ("web", "element-dark", 1),
    ("web", "lightning", 2),
    ("web", "layui", 2),
    ("gauges", "billboard", 2),
    ("gauges", "toast", 2),
]
FIFTH = [
    ("web", "ant-light", 1),
    ("web", "ant-dark", 1),
    ("web", "arco-light", 1),
    ("web", "arco-dark", 1),
    ("web", "cirrus", 2),
    ("web", "clarity-light", 1),
    ("web", "clarity-dark", 1),
    ("web", "dsfr-light", 1),
    ("web", "dsfr-dark", 1),
    ("web", "fundamental-light", 1),
    ("web", "fundamental-dark", 1),
    ("web", "kendo", 2),
    ("web", "mdui-light", 1),
    ("web", "mdui-dark", 1),
    ("web", "metro-plain", 1),
    ("web", "metro-words", 1),
    ("web", "paper-light", 1),
    ("web", "paper-dark", 1),
    ("web", "prime-fluent", 1),
    ("web", "prime-luna", 1),
    ("web", "rsuite-light", 1),
    ("web", "rsuite-contrast", 1),
    ("web", "varied", 40),
]
SIXTH = [
    ("web", "iview", 2),
    ("web", "quasar-light", 1),
    ("web", "quasar-dark", 1),
    ("web", "semi-light", 1),
    ("web", "semi-dark", 1),
    ("web", "tabler-light", 1),
    ("web", "tabler-dark", 1),
    ("web", "tdesign-light", 1),
    ("web", "tdesign-dark", 1),
    ("web", "vant-light", 1),
    ("web", "vant-dark", 1),
]
SEVENTH = [
    ("web", "halfmoon-light", 1),
    ("web", "halfmoon-dark", 1),
    ("web", "italia", 2),
    ("web", "mdb-light", 1),
    ("web", "mdb-dark", 1),
    ("web", "spectrum-light", 1),
    ("web", "spectrum-dark", 1),
    ("web", "vuetify-light", 1),
    ("web", "vuetify-dark", 1),
]
EIGHTH = [
    ("web", "ant-mobile-light", 1),
    ("web", "ant-mobile-dark", 1),
    ("web", "buefy", 2),
    ("web", "garden", 2),
    ("web", "gravity-light", 1),
    ("web", "gravity-dark", 1),
    ("web", "mantine-light", 1),
    ("web", "mantine-dark", 1),
    ("web", "mdc", 2),
    ("web", "radix-light", 1),
    ("web", "radix-dark", 1),
    ("web", "seven", 2),
    ("web", "topcoat-light", 1),
    ("web", "topcoat-dark", 1),
    ("web", "varlet", 2),
    ("web", "vkui-light", 1),
    ("web", "vkui-dark", 1),
]
NINTH = [
    ("web", "aksel-light", 1),
    ("web", "aksel-dark", 1),
    ("web", "boosted-light", 1),
    ("web", "boosted-dark", 1),
    ("web", "bootswatch-brite", 1),
    ("web", "bootswatch-quartz", 1),
    ("web", "digdir-light", 1),
    ("web", "digdir-dark", 1),
    ("web", "eui-light", 1),
    ("web", "eui-dark", 1),
    ("web", "govuk", 2),
    ("web", "jquery-ui", 2),
    ("web", "next-wrapped", 1),
    ("web", "next-capsule", 1),
    ("web", "ninety-eight", 2),
    ("web", "xp", 2),
    ("web", "uswds", 2),
    ("web", "zent-card", 1),
    ("web", "zent-button", 1),
]
TENTH = [
    ("gtk", "greybird-light", 1),
    ("gtk", "greybird-dark", 1),
    ("gtk", "yaru-light", 1),
    ("gtk", "yaru-dark", 1),
    ("qt", "plastique", 2),
    ("qt", "cleanlooks", 2),
    ("web", "astro-light", 1),
    ("web", "astro-dark", 1),
    ("web", "db-ui", 2),
    ("web", "devui", 2),
    ("web", "infor-light", 1),
    ("web", "infor-dark", 1),
    ("web", "jquery-mobile-light", 1),
    ("web", "jquery-mobile-dark", 1),
    ("web", "ooui", 2),
    ("web", "opentiny-light", 1),
    ("web", "opentiny-dark", 1),
    ("web", "picnic", 2),
    ("web", "salt-light", 1),
    ("web", "salt-dark", 1),
    ("web", "weui-light", 1),
    ("web", "weui-dark", 1),
]
ELEVENTH = [
    ("web", "angular-light", 1),
    ("web", "angular-dark", 1),
    ("web", "aui-light", 1),
    ("web", "aui-dark", 1),
    ("web", "hds", 2),
    ("web", "keen", 2),
    ("web", "mint", 2),
    ("web", "pajamas-light", 1),
    ("web", "pajamas-dark", 1),
    ("web", "shoelace-light", 1),
    ("web", "shoelace-dark", 1),
    ("web", "system", 2),
    ("web", "tegel-light", 1),
    ("web", "tegel-dark", 1),
    ("web", "vuestic-light", 1),
    ("web", "vuestic-dark", 1),
    ("web", "wave-light", 1),
    ("web", "wave-dark", 1),
    ("web", "web-awesome-light", 1),
    ("web", "web-awesome-dark", 1),
]
TWELFTH = [
    ("web", "amplify-light", 1),
    ("web", "amplify-dark", 1),
    ("web", "cloudscape-light", 1),
    ("web", "cloudscape-dark", 1),
    ("web", "fabric", 2),
    ("web", "inkline-light", 1),
    ("web", "inkline-dark", 1),
    ("web", "ionic-light", 1),
    ("web", "ionic-dark", 1),
    ("web", "ix-light", 1),
    ("web", "ix-dark", 1),
    ("web", "muicss", 2),
    ("web", "nebular-light", 1),
    ("web", "nebular-dark", 1),
    ("web", "nutui-light", 1),
    ("web", "nutui-dark", 1),
    ("web", "skin-light", 1),
    ("web", "skin-dark", 1),
    ("web", "swisspost", 2),
    ("web", "w2ui", 2),
]
THIRTEENTH = [
    ("web", "baloise", 2),
    ("web", "flowbite-light", 1),
    ("web", "flowbite-dark", 1),
    ("web", "fluent-light", 1),
    ("web", "fluent-dark", 1),
    ("web", "material-web-light", 1),
    ("web", "material-web-dark", 1),
    ("web", "momentum-light", 1),
    ("web", "momentum-dark", 1),
    ("web", "oruga", 2),
    ("web", "protocol", 2),
    ("web", "scale-light", 1),
    ("web", "scale-dark", 1),
    ("web", "ui5-light", 1),
    ("web", "ui5-dark", 1),
    ("web", "vaadin-light", 1),
    ("web", "vaadin-dark", 1),
]
DRAWINGS = [
    ("icons", "mage", 2),
    ("gauges", "gauge-chart", 2),
    ("gauges", "jiaminghi", 2),
]
FIRST_DESKTOPS = [
    ("qt", "kvantum-adapta", 1),
    ("qt", "kvantum-ambiance", 1),
    ("qt", "kvantum-ambience", 1),
    ("qt", "kvantum-arc-dark", 1),
    ("qt", "kvantum-beige", 1),
    ("qt", "kvantum-blender", 1),
    ("qt", "kvantum-curves", 1),
    ("qt", "kvantum-curves3d", 1),
    ("qt", "kvantum-curves-light", 1),
    ("qt", "kvantum-cyan", 1),
    ("qt", "kvantum-dark", 1),
    ("qt", "kvantum-gnome", 1),
    ("qt", "kvantum-gnomish", 1),
    ("qt", "kvantum-gray", 1),
    ("qt", "kvantum-mojave", 1),
    ("qt", "kvantum-mojave-light", 1),
    ("qt", "kvantum-rough-glass", 1),
    ("qt", "kvantum-simplicity", 1),
    ("qt", "kvantum-simplicity-dark-light", 1),
    ("qt", "kvantum-yaru", 1),
    ("qt", "motif", 2),
    ("gtk", "bluebird", 2),
]
SECOND_DESKTOPS = [
    ("qt", "breeze-light", 1),
    ("qt", "breeze-dark", 1),
    ("qt", "oxygen", 2),
    ("qt", "qtcurve", 2),
    ("qt", "ukui", 2),
    ("gtk", "orchis-light", 1),
    ("gtk", "orchis-dark", 1),
    ("gtk", "menta", 2),
    ("gtk", "traditional", 2),
]
FOURTEENTH = [
    ("web", "bootswatch-cyborg", 1),
    ("web", "bootswatch-lumen", 1),
    ("web", "bootswatch-lux", 1),
    ("web", "bootswatch-materia", 1),
    ("web", "bootswatch-morph", 1),
    ("web", "bootswatch-sketchy", 1),
    ("web", "bootswatch-slate", 1),
    ("web", "bootswatch-solar", 1),
    ("web", "bootswatch-spacelab", 1),
    ("web", "bootswatch-vapor", 1),
    ("web", "prime-arya", 1),
    ("web", "prime-lara", 1),
    ("web", "prime-mira", 1),
    ("web", "prime-nano", 1),
    ("web", "prime-soho", 1),
    ("web", "prime-viva", 1),
    ("web", "assorted", 60),
    ("web", "homemade", 40),
]
FIFTEENTH = [
    ("web", "cms", 2),
    ("web", "codex-light", 1),
    ("web", "codex-dark", 1),
    ("web", "ecl", 2),
    ("web", "helios", 2),
    ("web", "heroui-light", 1),
    ("web", "heroui-dark", 1),
    ("web", "ring-light", 1),
    ("web", "ring-dark", 1),
    ("web", "vibe-light", 1),
    ("web", "vibe-dark", 1),
    ("web", "vscode-light", 1),
    ("web", "vscode-dark", 1),
    ("web", "vue-material-light", 1),
    ("web", "vue-material-dark", 1),
    ("web", "wordpress", 2),
]
THIRD_DESKTOPS = [
    ("qt", "adwaita", 1),
    ("qt", "gtk2-crux", 1),
    ("qt", "gtk2-gilouche", 1),
    ("qt", "gtk2-industrial", 1),
    ("qt", "gtk2-mist", 1),
    ("qt", "gtk2-murrina-aqua-ish", 1),
    ("qt", "gtk2-murrina-neo-graphite", 1),
    ("qt", "gtk2-orangine", 1),
    ("qt", "gtk2-raleigh", 1),
    ("qt", "gtk2-thin-ice", 1),
    ("qt", "kvantum-brown", 1),
    ("qt", "kvantum-dark-red", 1),
    ("qt", "kvantum-flat", 1),
    ("qt", "kvantum-flat-light", 1),
    ("qt", "kvantum-gnome-alt", 1),
    ("gtk", "blackbird", 1),
]
FOURTH_DESKTOPS = [
    ("tk", "default", 2),
    ("tk", "clam", 2),
    ("tk", "alt", 2),
    ("tk", "awdark", 2),
    ("tk", "awlight", 2),
    ("tk", "black", 2),
    ("tk", "classic", 1),
    ("tk", "clearlooks", 1),
    ("tk", "elegance", 1),
    ("tk", "keramik", 1),
    ("tk", "plastik", 1),
    ("tk", "radiance", 1),
    ("tk", "winxpblue", 1),
]
FIFTH_DESKTOPS = [
    ("gtk4", "default-light", 1),
    ("gtk4", "default-dark", 1),
    ("gtk4", "libadwaita-light", 1),
    ("gtk4", "libadwaita-dark", 1),
    ("gtk4", "libadwaita-contrast", 1),
    ("javafx", "modena", 2),
    ("javafx", "caspian", 2),
    ("javafx", "black-on-white", 1),
    ("javafx", "white-on-black", 1),
    ("javafx", "yellow-on-black", 1),
    ("lvgl", "default-light", 2),
    ("lvgl", "default-dark", 2),
    ("slint", "fluent-light", 1),
    ("slint", "fluent-dark", 1),
    ("slint", "material-light", 1),
    ("slint", "material-dark", 1),
    ("slint", "cupertino-light", 1),
    ("slint", "cupertino-dark", 1),
    ("slint", "cosmic-light", 1),
    ("slint", "cosmic-dark", 1),
]
SIXTH_DESKTOPS = [
    ("swing", "metal", 2),
    ("swing", "nimbus", 2),
    ("fltk", "base", 2),
    ("fltk", "gtk", 2),
    ("fltk", "plastic", 1),
    ("fltk", "gleam", 1),
    ("imgui", "dark", 1),
    ("imgui", "light", 1),
    ("imgui", "classic", 1),
    ("kivy", "default", 2),
]
SEVENTH_DESKTOPS = [
    ("winforms", "default", 4),
    ("raygui", "default", 3),
    ("ctk", "light", 2),
    ("ctk", "dark", 2),
    ("qt", "qdarkstyle-dark", 2),
    ("qt", "qdarkstyle-light", 2),
]
SETS = {
    "tuning": [
        FIRST,
        SECOND,
        THIRD,
        FOURTH,
        FIFTH,
        SIXTH,
        SEVENTH,
        EIGHTH,
        NINTH,
        TENTH,
        ELEVENTH,
        TWELFTH,
        THIRTEENTH,
        FOURTEENTH,
        FIRST_DESKTOPS,
        SECOND_DESKTOPS,
        THIRD_DESKTOPS,
        FOURTH_DESKTOPS,
        FIFTH_DESKTOPS,
        SIXTH_DESKTOPS,
    ],
    "held-out": [FIFTEENTH, SEVENTH_DESKTOPS, DRAWINGS],
}


@dataclass(frozen=True)
class Panel:
    toolkit: str
    style: str
    number: int
    scale: float
    seed: int
    has_focus: bool = False  # The keyboard's focus is on one control.
    is_tour: bool = False  # It is drawn with no focus, and then with the focus on each control in turn.

    @property
    def look(self) -> str:
        return f"{self.toolkit}-{self.style}"

    @property
    def name(self) -> str:
        return f"{self.look}-{self.number}" + (f"-seed-{self.seed}" if self.seed else "") + "-focus" * self.has_focus

    @property
    def is_native(self) -> bool:
        return self.toolkit not in ("web", "icons", "gauges") or self.style == "extras"

    def dice(self) -> random.Random:
        """By name, so that a new look changes no other panel's content."""
        return random.Random(f"{self.seed} {self.name}")


def _batch(looks: Sequence[tuple[str, str, int]], seed: int) -> list[Panel]:
    panels: list[Panel] = []
    for toolkit, style, count in looks:
        for number in range(1, count + 1):
            # Icons vary their own size.
            scale = 1.0 if toolkit == "icons" else SCALES[(len(panels) + seed) % len(SCALES)]
            panels.append(Panel(toolkit, style, number, scale, seed))
    return panels


def panels_of(set_name: str, seed: int) -> list[Panel]:
    return [panel for looks in SETS[set_name] for panel in _batch(looks, seed)]
