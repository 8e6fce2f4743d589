"""Each CSS framework's markup, by the style that a panel names."""

from .bootstrap import BOOTSTRAP
from .bulma import BULMA
from .carbon import CARBON
from .daisy import DAISY, DAISY_DARK
from .fomantic import FOMANTIC
from .foundation import FOUNDATION
from .markup import NATIVE
from .materialize import MATERIALIZE
from .onsen import ONSEN, ONSEN_DARK
from .patternfly import PATTERNFLY
from .pico import PICO
from .spectre import SPECTRE
from .uikit import UIKIT

FRAMEWORKS = {
    "bootstrap": BOOTSTRAP,
    "bulma": BULMA,
    "carbon": CARBON,
    "daisy-dark": DAISY_DARK,
    "daisy-light": DAISY,
    "fomantic": FOMANTIC,
    "foundation": FOUNDATION,
    "materialize": MATERIALIZE,
    "native-dark": NATIVE,
    "native-light": NATIVE,
    "onsen-dark": ONSEN_DARK,
    "onsen-light": ONSEN,
    "patternfly": PATTERNFLY,
    "pico": PICO,
    "spectre": SPECTRE,
    "uikit": UIKIT,
}
