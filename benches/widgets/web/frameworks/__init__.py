"""Each CSS framework's markup, by the style that a panel names."""

from .aksel import AKSEL, AKSEL_DARK
from .amplify import AMPLIFY, AMPLIFY_DARK
from .angular import ANGULAR, ANGULAR_DARK
from .ant import ANT, ANT_DARK
from .ant_mobile import ANT_MOBILE, ANT_MOBILE_DARK
from .arco import ARCO, ARCO_DARK
from .astro import ASTRO, ASTRO_DARK
from .aui import AUI, AUI_DARK
from .baloise import BALOISE
from .beer import BEER, BEER_DARK
from .blueprint import BLUEPRINT, BLUEPRINT_DARK
from .boosted import BOOSTED, BOOSTED_DARK
from .bootstrap import BOOTSTRAP
from .bootswatch import BOOTSWATCH
from .buefy import BUEFY
from .bulma import BULMA
from .carbon import CARBON
from .cirrus import CIRRUS
from .clarity import CLARITY, CLARITY_DARK
from .cloudscape import CLOUDSCAPE, CLOUDSCAPE_DARK
from .cms import CMS
from .codex import CODEX, CODEX_DARK
from .daisy import DAISY, DAISY_DARK
from .db_ui import DB_UI
from .devui import DEVUI
from .digdir import DIGDIR, DIGDIR_DARK
from .dsfr import DSFR, DSFR_DARK
from .ecl import ECL
from .element import ELEMENT, ELEMENT_DARK
from .eui import EUI, EUI_DARK
from .fabric import FABRIC
from .flowbite import FLOWBITE, FLOWBITE_DARK
from .fluent import FLUENT, FLUENT_DARK
from .fomantic import FOMANTIC
from .foundation import FOUNDATION
from .framework7 import FRAMEWORK7, FRAMEWORK7_DARK
from .fundamental import HORIZON, QUARTZ_DARK
from .fusion_next import NEXT_CAPSULE, NEXT_WRAPPED
from .garden import GARDEN
from .govuk import GOVUK
from .gravity import GRAVITY, GRAVITY_DARK
from .halfmoon import HALFMOON, HALFMOON_DARK
from .hds import HDS
from .helios import HELIOS
from .heroui import HEROUI, HEROUI_DARK
from .infor import INFOR, INFOR_DARK
from .inkline import INKLINE, INKLINE_DARK
from .ionic import IONIC, IONIC_DARK
from .italia import ITALIA
from .iview import IVIEW
from .ix import IX, IX_DARK
from .jquery_mobile import JQUERY_MOBILE, JQUERY_MOBILE_DARK
from .jquery_ui import JQUERY_UI
from .keen import KEEN
from .kendo import KENDO
from .layui import LAYUI
from .lightning import LIGHTNING
from .mantine import MANTINE, MANTINE_DARK
from .markup import NATIVE
from .material_web import MATERIAL_WEB, MATERIAL_WEB_DARK
from .materialize import MATERIALIZE
from .mdb import MDB, MDB_DARK
from .mdc import MDC
from .mdl import MDL
from .mdui import MDUI, MDUI_DARK
from .metro import METRO, METRO_WORDS
from .mint import MINT
from .momentum import MOMENTUM, MOMENTUM_DARK
from .muicss import MUICSS
from .nebular import NEBULAR, NEBULAR_DARK
from .nutui import NUTUI, NUTUI_DARK
from .onsen import ONSEN, ONSEN_DARK
from .ooui import OOUI
from .opentiny import OPENTINY, OPENTINY_DARK
from .oruga import ORUGA
from .pajamas import PAJAMAS, PAJAMAS_DARK
from .paper import PAPER, PAPER_DARK
from .patternfly import PATTERNFLY
from .picnic import PICNIC
from .pico import PICO
from .prime import PRIME
from .primer import PRIMER, PRIMER_DARK
from .protocol import PROTOCOL
from .quasar import QUASAR, QUASAR_DARK
from .radix import RADIX, RADIX_DARK
from .retro import NINETY_EIGHT, XP
from .ring import RING, RING_DARK
from .rsuite import RSUITE, RSUITE_CONTRAST
from .salt import SALT, SALT_DARK
from .scale import SCALE, SCALE_DARK
from .semi import SEMI, SEMI_DARK
from .seven import SEVEN
from .shoelace import SHOELACE, SHOELACE_DARK
from .skin import SKIN, SKIN_DARK
from .spectre import SPECTRE
from .spectrum import SPECTRUM, SPECTRUM_DARK
from .swisspost import SWISSPOST
from .system import SYSTEM
from .tabler import TABLER, TABLER_DARK
from .tdesign import TDESIGN, TDESIGN_DARK
from .tegel import TEGEL, TEGEL_DARK
from .topcoat import TOPCOAT, TOPCOAT_DARK
from .ui5 import UI5, UI5_DARK
from .uikit import UIKIT
from .uswds import USWDS
from .vaadin import VAADIN, VAADIN_DARK
from .vant import VANT, VANT_DARK
from .varlet import VARLET
from .vibe import VIBE, VIBE_DARK
from .vkui import VKUI, VKUI_DARK
from .vscode import VSCODE, VSCODE_DARK
from .vue_material import VUE_MATERIAL, VUE_MATERIAL_DARK
from .vuestic import VUESTIC, VUESTIC_DARK
from .vuetify import VUETIFY, VUETIFY_DARK
from .w2ui import W2UI
from .wave import WAVE, WAVE_DARK
from .web_awesome import WEB_AWESOME, WEB_AWESOME_DARK
from .weui import WEUI, WEUI_DARK
from .wordpress import WORDPRESS
from .zent import ZENT_BUTTON, ZENT_CARD

FRAMEWORKS = {
    "aksel-dark": AKSEL_DARK,
    "aksel-light": AKSEL,
    "amplify-dark": AMPLIFY_DARK,
    "amplify-light": AMPLIFY,
    "angular-dark": ANGULAR_DARK,
    "angular-light": ANGULAR,
    "ant-dark": ANT_DARK,
    "ant-light": ANT,
    "ant-mobile-dark": ANT_MOBILE_DARK,
    "ant-mobile-light": ANT_MOBILE,
    "arco-dark": ARCO_DARK,
    "arco-light": ARCO,
    "astro-dark": ASTRO_DARK,
    "astro-light": ASTRO,
    "aui-dark": AUI_DARK,
    "aui-light": AUI,
    "baloise": BALOISE,
    "beer-dark": BEER_DARK,
    "beer-light": BEER,
    "blueprint-dark": BLUEPRINT_DARK,
    "blueprint-light": BLUEPRINT,
    "boosted-dark": BOOSTED_DARK,
    "boosted-light": BOOSTED,
    "bootstrap": BOOTSTRAP,
    **{f"bootswatch-{name}": theme for name, theme in BOOTSWATCH.items()},
    "buefy": BUEFY,
    "bulma": BULMA,
    "carbon": CARBON,
    "cirrus": CIRRUS,
    "clarity-dark": CLARITY_DARK,
    "clarity-light": CLARITY,
    "cloudscape-dark": CLOUDSCAPE_DARK,
    "cloudscape-light": CLOUDSCAPE,
    "cms": CMS,
    "codex-dark": CODEX_DARK,
    "codex-light": CODEX,
    "daisy-dark": DAISY_DARK,
    "daisy-light": DAISY,
    "db-ui": DB_UI,
    "devui": DEVUI,
    "digdir-dark": DIGDIR_DARK,
    "digdir-light": DIGDIR,
    "dsfr-dark": DSFR_DARK,
    "dsfr-light": DSFR,
    "ecl": ECL,
    "element-dark": ELEMENT_DARK,
    "element-light": ELEMENT,
    "eui-dark": EUI_DARK,
    "eui-light": EUI,
    "fabric": FABRIC,
    "flowbite-dark": FLOWBITE_DARK,
    "flowbite-light": FLOWBITE,
    "fluent-dark": FLUENT_DARK,
    "fluent-light": FLUENT,
    "fomantic": FOMANTIC,
    "foundation": FOUNDATION,
    "framework7-dark": FRAMEWORK7_DARK,
    "framework7-light": FRAMEWORK7,
    "fundamental-dark": QUARTZ_DARK,
    "fundamental-light": HORIZON,
    "garden": GARDEN,
    "govuk": GOVUK,
    "gravity-dark": GRAVITY_DARK,
    "gravity-light": GRAVITY,
    "halfmoon-dark": HALFMOON_DARK,
    "halfmoon-light": HALFMOON,
    "hds": HDS,
    "helios": HELIOS,
    "heroui-dark": HEROUI_DARK,
    "heroui-light": HEROUI,
    "infor-dark": INFOR_DARK,
    "infor-light": INFOR,
    "inkline-dark": INKLINE_DARK,
    "inkline-light": INKLINE,
    "ionic-dark": IONIC_DARK,
    "ionic-light": IONIC,
    "italia": ITALIA,
    "iview": IVIEW,
    "ix-dark": IX_DARK,
    "ix-light": IX,
    "jquery-mobile-dark": JQUERY_MOBILE_DARK,
    "jquery-mobile-light": JQUERY_MOBILE,
    "jquery-ui": JQUERY_UI,
    "keen": KEEN,
    "kendo": KENDO,
    "layui": LAYUI,
    "lightning": LIGHTNING,
    "mantine-dark": MANTINE_DARK,
    "mantine-light": MANTINE,
    "material-web-dark": MATERIAL_WEB_DARK,
    "material-web-light": MATERIAL_WEB,
    "materialize": MATERIALIZE,
    "mdb-dark": MDB_DARK,
    "mdb-light": MDB,
    "mdc": MDC,
    "mdl": MDL,
    "mdui-dark": MDUI_DARK,
    "mdui-light": MDUI,
    "metro-plain": METRO,
    "metro-words": METRO_WORDS,
    "mint": MINT,
    "momentum-dark": MOMENTUM_DARK,
    "momentum-light": MOMENTUM,
    "muicss": MUICSS,
    "native-dark": NATIVE,
    "native-light": NATIVE,
    "nebular-dark": NEBULAR_DARK,
    "nebular-light": NEBULAR,
    "next-capsule": NEXT_CAPSULE,
    "next-wrapped": NEXT_WRAPPED,
    "ninety-eight": NINETY_EIGHT,
    "nutui-dark": NUTUI_DARK,
    "nutui-light": NUTUI,
    "onsen-dark": ONSEN_DARK,
    "onsen-light": ONSEN,
    "ooui": OOUI,
    "opentiny-dark": OPENTINY_DARK,
    "opentiny-light": OPENTINY,
    "oruga": ORUGA,
    "pajamas-dark": PAJAMAS_DARK,
    "pajamas-light": PAJAMAS,
    "paper-dark": PAPER_DARK,
    "paper-light": PAPER,
    "patternfly": PATTERNFLY,
    "picnic": PICNIC,
    "pico": PICO,
    **{f"prime-{name}": theme for name, theme in PRIME.items()},
    "primer-dark": PRIMER_DARK,
    "primer-light": PRIMER,
    "protocol": PROTOCOL,
    "quasar-dark": QUASAR_DARK,
    "quasar-light": QUASAR,
    "radix-dark": RADIX_DARK,
    "radix-light": RADIX,
    "ring-dark": RING_DARK,
    "ring-light": RING,
    "rsuite-contrast": RSUITE_CONTRAST,
    "rsuite-light": RSUITE,
    "salt-dark": SALT_DARK,
    "salt-light": SALT,
    "scale-dark": SCALE_DARK,
    "scale-light": SCALE,
    "semi-dark": SEMI_DARK,
    "semi-light": SEMI,
    "seven": SEVEN,
    "shoelace-dark": SHOELACE_DARK,
    "shoelace-light": SHOELACE,
    "skin-dark": SKIN_DARK,
    "skin-light": SKIN,
    "spectre": SPECTRE,
    "spectrum-dark": SPECTRUM_DARK,
    "spectrum-light": SPECTRUM,
    "swisspost": SWISSPOST,
    "system": SYSTEM,
    "tabler-dark": TABLER_DARK,
    "tabler-light": TABLER,
    "tdesign-dark": TDESIGN_DARK,
    "tdesign-light": TDESIGN,
    "tegel-dark": TEGEL_DARK,
    "tegel-light": TEGEL,
    "topcoat-dark": TOPCOAT_DARK,
    "topcoat-light": TOPCOAT,
    "ui5-dark": UI5_DARK,
    "ui5-light": UI5,
    "uikit": UIKIT,
    "uswds": USWDS,
    "vaadin-dark": VAADIN_DARK,
    "vaadin-light": VAADIN,
    "vant-dark": VANT_DARK,
    "vant-light": VANT,
    "varlet": VARLET,
    "vibe-dark": VIBE_DARK,
    "vibe-light": VIBE,
    "vkui-dark": VKUI_DARK,
    "vkui-light": VKUI,
    "vscode-dark": VSCODE_DARK,
    "vscode-light": VSCODE,
    "vue-material-dark": VUE_MATERIAL_DARK,
    "vue-material-light": VUE_MATERIAL,
    "vuestic-dark": VUESTIC_DARK,
    "vuestic-light": VUESTIC,
    "vuetify-dark": VUETIFY_DARK,
    "vuetify-light": VUETIFY,
    "w2ui": W2UI,
    "wave-dark": WAVE_DARK,
    "wave-light": WAVE,
    "web-awesome-dark": WEB_AWESOME_DARK,
    "web-awesome-light": WEB_AWESOME,
    "weui-dark": WEUI_DARK,
    "weui-light": WEUI,
    "wordpress": WORDPRESS,
    "xp": XP,
    "zent-button": ZENT_BUTTON,
    "zent-card": ZENT_CARD,
}
