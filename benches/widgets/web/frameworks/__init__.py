"""Each CSS framework's markup, by the style that a panel names."""

from .beer import BEER, BEER_DARK
from .blueprint import BLUEPRINT, BLUEPRINT_DARK
from .bootstrap import BOOTSTRAP
from .bulma import BULMA
from .carbon import CARBON
from .daisy import DAISY, DAISY_DARK
from .element import ELEMENT, ELEMENT_DARK
from .fomantic import FOMANTIC
from .foundation import FOUNDATION
from .framework7 import FRAMEWORK7, FRAMEWORK7_DARK
from .layui import LAYUI
from .lightning import LIGHTNING
from .markup import NATIVE
from .materialize import MATERIALIZE
from .mdl import MDL
from .onsen import ONSEN, ONSEN_DARK
from .patternfly import PATTERNFLY
from .pico import PICO
from .primer import PRIMER, PRIMER_DARK
from .spectre import SPECTRE
from .uikit import UIKIT

FRAMEWORKS = {
    "beer-dark": BEER_DARK,
    "beer-light": BEER,
    "blueprint-dark": BLUEPRINT_DARK,
    "blueprint-light": BLUEPRINT,
    "bootstrap": BOOTSTRAP,
    "bulma": BULMA,
    "carbon": CARBON,
    "daisy-dark": DAISY_DARK,
    "daisy-light": DAISY,
    "element-dark": ELEMENT_DARK,
    "element-light": ELEMENT,
    "fomantic": FOMANTIC,
    "foundation": FOUNDATION,
    "framework7-dark": FRAMEWORK7_DARK,
    "framework7-light": FRAMEWORK7,
    "layui": LAYUI,
    "lightning": LIGHTNING,
    "materialize": MATERIALIZE,
    "mdl": MDL,
    "native-dark": NATIVE,
    "native-light": NATIVE,
    "onsen-dark": ONSEN_DARK,
    "onsen-light": ONSEN,
    "patternfly": PATTERNFLY,
    "pico": PICO,
    "primer-dark": PRIMER_DARK,
    "primer-light": PRIMER,
    "spectre": SPECTRE,
    "uikit": UIKIT,
}
